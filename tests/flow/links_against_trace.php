<?php

// Holds the links of `phast cfg --link --format json`, on standard input, against the calls that Xdebug saw:
// links_against_trace.php AUTOLOADER CALLS. A line of CALLS is a function, a file and a line, with tabs between.

declare(strict_types=1);

require $argv[1];

/** Where PHP says that it is declared, or its full name if the autoloader does not know it. */
function declaration(string $name): string
{
    $parts = preg_split('/->|::/', $name);
    try {
        $function = count($parts) === 2 ? new ReflectionMethod(...$parts) : new ReflectionFunction($name);
        return "{$function->getFileName()}:{$function->getStartLine()}";
    } catch (ReflectionException) {
        return implode('::', $parts);
    }
}

$lastPart = fn (string $name): string => strtolower(preg_replace('/.*(\\\\|->|::)/', '', $name));
$seen = [];
foreach (file($argv[2], FILE_IGNORE_NEW_LINES) as $call) {
    [$name, $file, $line] = explode("\t", $call);
    $seen[$file][$line][$lastPart($name)][] = $name;
}

[$links, $confirmed, $contradicted] = [0, 0, 0];
while (($record = fgets(STDIN)) !== false) {
    $record = json_decode($record, true);
    [$file, $source] = [realpath($record['file']), file_get_contents($record['file'])];
    $blocks = array_merge(...array_column($record['functions'], 'blocks'));
    foreach (array_merge(...array_column($blocks, 'operations')) as $call) {
        if (!isset($call['callee'])) {
            continue;
        }
        // Xdebug gives a call any one of its lines, and other calls may share them.
        $lineAt = fn (int $offset): int => 1 + substr_count($source, "\n", 0, $offset);
        $candidates = [];
        foreach (range($lineAt($call['start']), $lineAt($call['end'])) as $line) {
            array_push($candidates, ...$seen[$file][$line][$lastPart($call['callee']['name'])] ?? []);
        }
        $linked = realpath($call['callee']['file']) . ":{$call['callee']['line']}";
        $agrees = array_intersect([$linked, $call['callee']['name']], array_map(declaration(...), $candidates)) !== [];
        [$links, $confirmed] = [$links + 1, $confirmed + (int) $agrees];
        if (!$agrees && $candidates !== []) {
            $contradicted++;
            echo "$file:{$call['line']}: {$call['callee']['name']}, but Xdebug saw ", implode(', ', $candidates), "\n";
        }
    }
}
echo "Of $links links, the trace confirms $confirmed and contradicts $contradicted\n";
exit($contradicted === 0 && $confirmed > 100 ? 0 : 1);
