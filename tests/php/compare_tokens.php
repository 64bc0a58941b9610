<?php

// Holds phast's tokens against those of the running PHP, which may be 7.0 or later.
// Usage: phast tokens --format json --php X.Y PATH... | php compare_tokens.php

declare(strict_types=1);

/**
 * Each token's name, text and line. token_get_all() gives no line for a single character.
 *
 * @return list<array{string, string, int|null}>
 */
function tokens(string $source): array
{
    $tokens = [];
    if (class_exists('PhpToken')) {
        foreach (@PhpToken::tokenize($source) as $token) {
            $tokens[] = [$token->getTokenName(), $token->text, $token->line];
        }
        return $tokens;
    }
    foreach (@token_get_all($source) as $token) {
        $tokens[] = is_array($token)
            ? [token_name($token[0]), $token[1], $token[2]]
            : [substr($token, -1), $token, null];
    }
    return $tokens;
}

$compared = $differing = 0;
while (($line = fgets(STDIN)) !== false) {
    $record = json_decode($line, true);
    $source = (string) file_get_contents($record['file']);
    $theirs = tokens($source);
    $ours = [];
    foreach ($record['tokens'] as $index => $token) {
        $text = (string) substr($source, $token['start'], $token['end'] - $token['start']);
        $ours[] = [$token['name'], $text, isset($theirs[$index][2]) ? $token['line'] : null];
    }
    $compared++;
    if ($ours !== $theirs) {
        $differing++;
        for ($index = 0; ($ours[$index] ?? null) === ($theirs[$index] ?? null); $index++) {
            continue;
        }
        $shown = array_map('json_encode', [$theirs[$index] ?? null, $ours[$index] ?? null]);
        echo "{$record['file']}: token $index: PHP gives $shown[0], phast gives $shown[1]\n";
    }
}
echo "Compared the tokens of $compared files: $differing differ.\n";
exit($compared > 0 && $differing === 0 ? 0 : 1);
