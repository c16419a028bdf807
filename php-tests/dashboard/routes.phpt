--TEST--
The page works behind a front controller, and inside a framework that sends its own response
--FILE--
<?php

require __DIR__ . '/../support/harness.inc';
require __DIR__ . '/Visitor.inc';

schedule_in('1 hour', 'http://127.0.0.1:1/', id: 'a');
$visitor = new Support\Visitor(<<<'PHP'
    ob_start();
    setcookie('session', 'kept');
    schedule_dashboard(fn () => true);
    headers_sent() || header('HTTP/1.1 200 OK', true, 200);
    PHP);
$page = $visitor->get('/any/path?route=admin%2Fjobs&s_view=timers');
$links = Support\Visitor::find('/<a [^>]*href="([^#].*?)"/', $page->body);
show('links', count($links) > 10);
show('that lose the route', array_filter($links, fn ($link) => !str_starts_with($link, '?route=admin%2Fjobs')));
show('search keeps it', str_contains($page->body, 'name="route" value="admin/jobs"'));
$answer = $visitor->post('pause', 'a', query: '/any/path?route=admin%2Fjobs&s_view=timers');
show('post', [$answer->status, $answer->headers['location'], $answer->headers['set-cookie']]);
show('policy', preg_replace('/sha256-[^\']+/', 'HASH', $page->headers['content-security-policy']));
show('cache', $page->headers['cache-control']);

$visitor->site->page('/late.php', <<<'PHP'
    echo 'Hello. ';
    try {
        schedule_dashboard(fn () => true);
    } catch (Error $error) {
        echo $error->getMessage();
    }
    PHP);
echo $visitor->site->get('/late.php');
?>
--EXPECT--
links: true
that lose the route: []
search keeps it: true
post: [303,"?route=admin%2Fjobs&s_view=timers&s_notice=pause","session=kept"]
policy: "default-src 'none'; style-src 'HASH'; script-src 'HASH'; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
cache: "no-store"
Hello. schedule_dashboard() must be called before any output, since it sends headers
