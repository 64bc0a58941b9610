<?php

// Reads paths up to an empty line. Then, for each further line, does a task on every file and prints
// the nanoseconds that it took.

declare(strict_types=1);

/** @return Closure(string): mixed */
function task(string $name): Closure
{
    $version = max(ast\get_supported_versions());
    return match ($name) {
        'parse' => fn (string $source): ast\Node => ast\parse_code($source, $version),
        'tokens' => fn (string $source): array => token_get_all($source),
        default => throw new InvalidArgumentException("unknown task $name"),
    };
}

$task = task($argv[1] ?? '');
$sources = [];
while (($path = rtrim((string) fgets(STDIN), "\n")) !== '') {
    $sources[] = (string) file_get_contents($path);
}
while (fgets(STDIN) !== false) {
    $start = hrtime(true);
    foreach ($sources as $source) {
        $task($source);
    }
    echo hrtime(true) - $start, "\n";
}
