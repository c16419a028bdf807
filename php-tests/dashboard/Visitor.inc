<?php

declare(strict_types=1);

namespace Support;

/** Uses the control page as a browser without scripts would. */
final class Visitor
{
    public readonly Site $site;
    public readonly string $url;
    public string $cookie = '';
    public string $token = '';

    public function __construct(string $code = 'schedule_dashboard(fn () => true);')
    {
        $this->site = new Site();
        $this->url = $this->site->page('/admin.php', $code);
    }

    public function get(string $query = ''): Response
    {
        $response = Response::fetch($this->url . $query, headers: ['Cookie' => $this->cookie]);
        $this->cookie = explode(';', $response->headers['set-cookie'] ?? $this->cookie)[0];
        $this->token = self::find('/name="csrf_token" value="(.*?)"/', $response->body)[0] ?? $this->token;
        return $response;
    }

    /** What the page says, without markup. */
    public function text(string $query = ''): string
    {
        $content = preg_replace('~^.*?<body>~s', '', $this->get($query)->body);
        return html_entity_decode(preg_replace('/(<[^>]*>|\s)+/', ' ', $content), ENT_QUOTES);
    }

    /** @return list<list<string>> the names in the rows of a list, page by page */
    public function pages(string $query): array
    {
        for ($pages = []; $query !== null; $query = self::find('/rel="next" href="(.*?)"/', $body)[0] ?? null) {
            $body = $this->get($query)->body;
            $pages[] = self::find('~<a class="name"[^>]*>(.*?)</a>~', $body);
        }
        return $pages;
    }

    /** @param array<string, string> $headers */
    public function post(string $operation, string $target, array $headers = [], string $query = ''): Response
    {
        $form = ['csrf_token' => $this->token, 'operation' => $operation, 'target' => rawurlencode($target)];
        $headers += ['Cookie' => $this->cookie, 'Content-Type' => 'application/x-www-form-urlencoded'];
        return Response::fetch($this->url . $query, 'POST', $headers, http_build_query($form));
    }

    /** Presses a button, and returns the notice on the page that follows. */
    public function press(string $operation, string $target): string
    {
        $next = $this->get($this->post($operation, $target)->headers['location']);
        return self::find('/id="notice"[^>]*>(.*?)</', $next->body)[0];
    }

    /** @return list<string> */
    public static function find(string $pattern, string $html): array
    {
        preg_match_all($pattern, $html, $matches);
        return array_map(html_entity_decode(...), $matches[1]);
    }
}
