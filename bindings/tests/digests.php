<?php

// Prints a digest of serialize() or the error, for each path on standard input: php digests.php [C LIBRARY]

declare(strict_types=1);

/** @var Closure(string, int): ast\Node $parse */
$parse = require __DIR__ . '/parser.php';
// The newest version of Debian 12's php-ast.
$version = (int) (getenv('AST_VERSION') ?: 90);
while (($line = fgets(STDIN)) !== false) {
    $path = rtrim($line, "\n");
    try {
        $outcome = hash('xxh128', serialize(@$parse((string) file_get_contents($path), $version)));
    } catch (CompileError $error) {
        $outcome = $error::class . " {$error->getFile()}:{$error->getLine()} {$error->getMessage()}";
    }
    echo "$path $outcome\n";
}
