<?php

declare(strict_types=1);

namespace Support;

use LogicException;

/** The README and the pages in docs/. */
final class Manual
{
    /** A heading, a fenced block, or an indented one. */
    private const PART = '/^#+ (?<heading>.+)$'
        . '|^(?<margin> *)```(?<language>\w*)\n(?<fenced>(?:.*\n)*?) *```$'
        . '|(?<=\n\n)(?<indented>(?: {4}.*\n|\n(?= {4}))+)/m';

    public static function root(): string
    {
        return dirname(__DIR__, 2);
    }

    /** @return list<string> paths in the project */
    public static function pages(): array
    {
        $docs = array_map(basename(...), glob(self::root() . '/docs/*.md') ?: []);
        return ['README.md', ...array_map(static fn (string $name) => "docs/$name", $docs)];
    }

    /**
     * @param int|null $count for a test that does something else with each, and must hear of a new one
     * @return list<Example> those of one Example::kind(), in the order of the pages
     */
    public static function examples(?string $kind, ?int $count = null): array
    {
        $found = [];
        foreach (self::pages() as $page) {
            $heading = '';
            foreach (self::parts($page) as $part) {
                $heading = $part['heading'] ?? $heading;
                $code = $part['fenced'] ?? $part['indented'];
                if ($code !== null) {
                    $code = (string) preg_replace('/^' . ($part['margin'] ?? '    ') . '/m', '', $code);
                    $found[] = new Example($page, $heading, $part['language'] ?? '', $code);
                }
            }
        }
        $found = array_values(array_filter($found, static fn (Example $example) => $example->kind() === $kind));
        return count($found) === ($count ?? count($found))
            ? $found
            : throw new LogicException('The docs have ' . count($found) . " $kind examples, and the test runs $count");
    }

    /** @return list<string> the targets of a page's links and images */
    public static function links(string $page): array
    {
        $prose = preg_replace_callback(self::PART, static fn (array $part) => $part['heading'], self::text($page));
        preg_match_all('/\]\(([^)\s]+)\)/', (string) preg_replace('/`[^`\n]*`/', '', (string) $prose), $links);
        return $links[1];
    }

    /** @return list<string> those that GitHub makes of a page's headings */
    public static function anchors(string $page): array
    {
        return array_map(
            static fn (string $text) => strtr(strtolower((string) preg_replace('/[^\w -]/u', '', $text)), ' ', '-'),
            array_values(array_filter(array_column(self::parts($page), 'heading'))),
        );
    }

    /** @return list<array<string, ?string>> */
    private static function parts(string $page): array
    {
        preg_match_all(self::PART, self::text($page), $parts, PREG_SET_ORDER | PREG_UNMATCHED_AS_NULL);
        return $parts;
    }

    private static function text(string $page): string
    {
        return (string) file_get_contents(self::root() . "/$page");
    }
}
