--TEST--
Every example in the docs is of a kind that some test runs, and every function and setting is documented
--FILE--
<?php

use Support\Manual;

require __DIR__ . '/../support/harness.inc';

show('examples that no test runs', Manual::examples(null));

$text = implode(array_map(fn (string $page) => file_get_contents(Manual::root() . "/$page"), Manual::pages()));
$extension = new ReflectionExtension('scheduler');
$names = [...preg_grep('/^schedule_/', array_keys($extension->getFunctions())), ...array_keys($extension->getINIEntries())];
preg_match_all('/\bschedule_[a-z_]+(?=\()|(?<=`)scheduler\.(?!so\b|php\b|ini\b|on-)[a-z_]+/', $text, $mentioned);
show('not documented', array_values(array_diff($names, $mentioned[0])));
show('documented, and not there', array_values(array_diff($mentioned[0], $names)));
?>
--EXPECT--
examples that no test runs: []
not documented: []
documented, and not there: []
