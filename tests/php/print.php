<?php

// Prints what real PHP gives for some files, in one of phast's formats.
// Usage: php print.php var-dump|serialize|tokens AST_VERSION FILE...

declare(strict_types=1);

/** @return list<array{name: string, line: int, start: int, end: int}> */
function tokens(string $source): array
{
    $tokens = [];
    foreach (@PhpToken::tokenize($source) as $token) {
        $end = $token->pos + strlen($token->text);
        $tokens[] = ['name' => $token->getTokenName(), 'line' => $token->line, 'start' => $token->pos, 'end' => $end];
    }
    return $tokens;
}

[, $format, $version] = $argv;
foreach (array_slice($argv, 3) as $file) {
    if ($format === 'tokens') {
        $line = ['file' => $file, 'tokens' => tokens((string) file_get_contents($file))];
        echo json_encode($line, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n";
    } elseif ($format === 'serialize') {
        echo serialize(ast\parse_file($file, (int) $version)), "\n";
    } else {
        var_dump(ast\parse_file($file, (int) $version));
    }
}
