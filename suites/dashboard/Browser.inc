<?php

declare(strict_types=1);

namespace Support;

use RuntimeException;

/** Headless Chromium, driven over WebDriver. */
final class Browser
{
    public const TAB = "\u{E004}";
    public const ENTER = "\u{E007}";

    private string $url;

    public function __construct(bool $scripts = true)
    {
        $port = free_port();
        new Process(['chromedriver', "--port=$port"], ['TZ' => 'Europe/Berlin', 'TMPDIR' => scratch()]);
        wait_for_port($port);
        $this->url = "http://127.0.0.1:$port/session";
        $flags = [
            '--headless', '--disable-gpu', '--disable-quic', '--disable-dev-shm-usage', '--hide-scrollbars',
            '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync',
            '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--window-size=1280,900',
            '--user-data-dir=' . scratch_folder('profile'),
            ...(posix_geteuid() === 0 ? ['--no-sandbox'] : []),
        ];
        $preferences = ['profile.managed_default_content_settings.javascript' => $scripts ? 1 : 2];
        $this->url .= '/' . $this->send('POST', '', ['capabilities' => ['alwaysMatch' => [
            'goog:chromeOptions' => ['args' => $flags, 'prefs' => $preferences],
            'goog:loggingPrefs' => ['browser' => 'WARNING'],
        ]]])['sessionId'];
        at_exit(fn () => $this->send('DELETE', ''));
    }

    public function open(string $url): void
    {
        $this->send('POST', '/url', ['url' => $url]);
    }

    public function evaluate(string $expression, mixed ...$arguments): mixed
    {
        return $this->send('POST', '/execute/sync', ['script' => "return $expression", 'args' => $arguments]);
    }

    /** @return list<string> */
    public function texts(string $selector): array
    {
        return $this->evaluate('[...document.querySelectorAll(arguments[0])].map(e => e.innerText.trim())', $selector);
    }

    public function waitForText(string $selector, string $text): void
    {
        wait_for(fn () => str_contains(implode("\n", $this->texts($selector)), $text), "\"$text\" in $selector");
    }

    public function click(string $selector): void
    {
        $element = $this->send('POST', '/element', ['using' => 'css selector', 'value' => $selector]);
        $this->send('POST', '/element/' . reset($element) . '/click');
    }

    /** Presses each character as a key. */
    public function press(string $keys): void
    {
        $actions = [];
        foreach (preg_split('//u', $keys, flags: PREG_SPLIT_NO_EMPTY) as $key) {
            array_push($actions, ['type' => 'keyDown', 'value' => $key], ['type' => 'keyUp', 'value' => $key]);
        }
        $this->send('POST', '/actions', ['actions' => [['type' => 'key', 'id' => 'keys', 'actions' => $actions]]]);
    }

    /** Returns the question of the dialog that is open. */
    public function answer(bool $yes): string
    {
        $question = $this->send('GET', '/alert/text');
        $this->send('POST', $yes ? '/alert/accept' : '/alert/dismiss');
        return $question;
    }

    public function emulate(int $width, int $height, string $theme = 'light', int $scale = 1): void
    {
        $device = ['width' => $width, 'height' => $height, 'deviceScaleFactor' => $scale, 'mobile' => $width < 600];
        $media = ['features' => [['name' => 'prefers-color-scheme', 'value' => $theme]]];
        $this->send('POST', '/goog/cdp/execute', ['cmd' => 'Emulation.setDeviceMetricsOverride', 'params' => $device]);
        $this->send('POST', '/goog/cdp/execute', ['cmd' => 'Emulation.setEmulatedMedia', 'params' => $media]);
    }

    public function screenshot(string $path): void
    {
        file_put_contents($path, base64_decode($this->send('GET', '/screenshot')));
    }

    /** @return list<string> the console's errors and warnings since the last call, policy violations included */
    public function complaints(): array
    {
        return array_column($this->send('POST', '/se/log', ['type' => 'browser']), 'message');
    }

    /** @param array<string, mixed> $body */
    private function send(string $method, string $path, array $body = []): mixed
    {
        $curl = curl_init($this->url . $path);
        curl_setopt_array($curl, [CURLOPT_CUSTOMREQUEST => $method, CURLOPT_RETURNTRANSFER => true]);
        curl_setopt_array($curl, [CURLOPT_PROXY => '', CURLOPT_TIMEOUT => 120]);
        $method === 'POST' && curl_setopt($curl, CURLOPT_POSTFIELDS, json_encode((object) $body));
        $value = json_decode(curl_exec($curl) ?: throw new RuntimeException(curl_error($curl)), true)['value'];
        return isset($value['error']) ? throw new RuntimeException("$path: {$value['message']}") : $value;
    }
}
