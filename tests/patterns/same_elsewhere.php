<?php

// Given the lines of `phast find --format json`, checks that each file has, in order, all tokens that its version
// in git's index has outside those matches, and no others before the first match.

declare(strict_types=1);

/** @return array<int, string> by offset, without white space and comments */
function tokens(string $source): array
{
    $tokens = array_filter(PhpToken::tokenize($source), fn (PhpToken $token) => !$token->isIgnorable());
    return array_column($tokens, 'text', 'pos');
}

$spans = [];
foreach (file($argv[1]) as $line) {
    $match = json_decode($line);
    $spans[$match->file][] = [$match->start, $match->end];
}
foreach (explode("\0", trim((string) shell_exec('git diff --name-only -z'), "\0")) as $path) {
    $matches = $spans["./$path"];
    $new = array_values(tokens(file_get_contents($path)));
    [$next, $index, $isAfterMatch] = [0, 0, false];
    foreach (tokens((string) shell_exec('git show ' . escapeshellarg(":$path"))) as $offset => $token) {
        while (($matches[$index][1] ?? PHP_INT_MAX) <= $offset) {
            [$index, $isAfterMatch] = [$index + 1, true];
        }
        if (($matches[$index][0] ?? PHP_INT_MAX) <= $offset) {
            continue;
        }
        while ($isAfterMatch && $next < count($new) && $new[$next] !== $token) {
            $next++;
        }
        if (($new[$next++] ?? null) !== $token) {
            echo "$path: the token at byte $offset is gone\n";
            exit(1);
        }
    }
}
