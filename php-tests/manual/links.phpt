--TEST--
Every relative link in the docs leads to a file and a heading, and the README leads to every page
--FILE--
<?php

use Support\Manual;

require __DIR__ . '/../support/harness.inc';

[$broken, $anchors] = [[], 0];
foreach ([...Manual::pages(), 'CHANGELOG.md', 'bench/README.md', 'examples/README.md', 'php-tests/README.md'] as $page) {
    foreach (preg_grep('/^https?:/', Manual::links($page), PREG_GREP_INVERT) as $link) {
        [$path, $anchor] = explode('#', $link) + [1 => null];
        $target = $path === '' ? $page : dirname($page) . "/$path";
        $anchors += (int) ($anchor !== null);
        if (!file_exists(Manual::root() . "/$target") || ($anchor !== null && !in_array($anchor, Manual::anchors($target), true))) {
            $broken[] = "$page: $link";
        }
    }
}
show('broken', $broken);
show('anchors were checked', $anchors > 10);
show('not in the README', array_values(array_diff(Manual::pages(), ['README.md'], Manual::links('README.md'))));
?>
--EXPECT--
broken: []
anchors were checked: true
not in the README: []
