<?php

// Fails if 100,000 parses, good and bad, leave PHP or the process larger: php flat-memory.php [C LIBRARY]

declare(strict_types=1);

/** @var Closure(string, int): ast\Node $parse */
$parse = require __DIR__ . '/parser.php';
$sources = [
    '<?php /** A */ class A extends B { const C = [1, 2.5]; function f(int $a) { return "x$a" . g($a, $a); } }',
    '<?php function f( { $a',
    '<?php class A { public public $a; }',
    '<?php "\400"; "\u{zz}";',
    '',
];
$sizeAfter = function (int $parses) use ($parse, $sources): array {
    for ($count = 0; $count < $parses; $count++) {
        try {
            @$parse($sources[$count % count($sources)], $count % 7 === 0 ? 65 : 120);
        } catch (CompileError | LogicException) {
            continue;
        }
    }
    preg_match('/RssAnon:\s*(\d+)/', (string) file_get_contents('/proc/self/status'), $resident);
    return [memory_get_usage(), 1024 * (int) $resident[1]];
};
// The first calls load code and fill caches.
$sizeAfter(5_000);
[$heap, $process] = $sizeAfter(5_000);
[$laterHeap, $laterProcess] = $sizeAfter(100_000);
printf("PHP's heap grew by %d bytes, and the process by %d\n", $laterHeap - $heap, $laterProcess - $process);
// A leak of the smallest block in one kind of parse would be over 100 KB.
exit($laterHeap - $heap < 1024 && $laterProcess - $process < 100_000 ? 0 : 1);
