<?php

declare(strict_types=1);

namespace Bench;

use Closure;

/** @param array<float|int> $values */
function percentile(array $values, float $percent): float
{
    sort($values);
    return $values === [] ? NAN : (float) $values[(int) min(count($values) - 1, count($values) * $percent / 100)];
}

/** @param array<float|int> $values */
function median(array $values): float
{
    return percentile($values, 50);
}

/**
 * Runs the cases in turn, round after round, so that a slow spell of the machine falls on all of them.
 *
 * @param array<string, Closure(): array<string, float|int>> $cases each returns its figures by name
 * @return array<string, array<string, float>> the median of each figure, by case
 */
function medians(array $cases): array
{
    $samples = [];
    for ($round = 0; $round < rounds(); $round++) {
        foreach ($cases as $case => $measure) {
            foreach ($measure() as $figure => $value) {
                $samples[$case][$figure][] = $value;
            }
        }
    }
    return array_map(static fn (array $figures) => array_map(median(...), $figures), $samples);
}

/**
 * Measures each contender, fresh in every round.
 *
 * @param Closure(Contender): array<string, float|int> $measure
 * @param list<class-string<Contender>> $peers
 * @return array<string, array<string, float>>
 */
function contest(
    Closure $measure,
    bool $durable = true,
    array $peers = [RedisSet::class, Beanstalkd::class, MariaDbTable::class],
): array {
    $cases = [];
    foreach ([Scheduler::class, ...(with_peers() ? $peers : [])] as $class) {
        $cases[$class::name()] = static fn () => $class::fresh($durable, $measure);
    }
    return medians($cases);
}

/**
 * @param Closure(Scheduler): array<string, float|int> $measure
 * @return Closure(): array<string, float|int> a case for medians(), on a fresh scheduler in every round
 */
function alone(Closure $measure): Closure
{
    return static fn () => Scheduler::fresh(true, $measure);
}

/** @param array<array-key, array<array-key, float|int>> $rows */
function table(string $title, array $rows): void
{
    $line = /** @param array<int|string> $cells */ static function (string $label, array $cells): void {
        echo '  ', str_pad($label, 30), vsprintf(str_repeat('%16s', count($cells)), $cells), "\n";
    };
    echo "\n$title\n";
    $line('', array_keys(array_values($rows)[0] ?? []));
    foreach ($rows as $label => $figures) {
        $line((string) $label, array_map(format(...), $figures));
    }
}

function format(float|int $value): string
{
    return number_format($value, is_int($value) || abs($value) >= 100 ? 0 : (abs($value) >= 10 ? 1 : 3));
}

/**
 * Prints how many times better than the best peer the scheduler is.
 *
 * @param array<string, array<string, float>> $rows
 */
function ratio(array $rows, string $figure, float $target, bool $moreIsBetter): void
{
    $peers = array_map(static fn (array $figures) => $figures[$figure], $rows);
    $own = $peers[Scheduler::name()];
    unset($peers[Scheduler::name()]);
    $moreIsBetter ? arsort($peers) : asort($peers);
    foreach (array_slice($peers, 0, 1) as $peer => $best) {
        $ratio = $moreIsBetter ? fdiv($own, $best) : fdiv($best, $own);
        verdict(sprintf('%s: %.2fx as good as %s, target %sx', $figure, $ratio, $peer, $target), $ratio >= $target);
    }
}

function verdict(string $target, bool $met): void
{
    printf("  %s: %s\n", $target, scale() < 1 ? 'not judged at this scale' : ($met ? 'met' : 'MISSED'));
}
