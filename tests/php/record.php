<?php

// Rewrites the expected results in tests/cases that belong to the running release of PHP.
// Usage: PHP record.php PATH/TO/php-ast/util.php PHP
// It needs php-ast 1.1.3, and runs on PHP 7.3 and later.
//
// NAME.RELEASE-VERSION.FORMAT is what NAME.php gives. To add one, make it empty and record.
// In edges.jsonl each character stands for one byte.

declare(strict_types=1);

/** The tree on one line, or the error. Warnings come first. */
function outcome(string $source): string
{
    ob_start();
    try {
        $result = preg_replace('/\n(    )+/', ' ', ast_dump(ast\parse_code($source, 120), AST_DUMP_LINENOS));
    } catch (CompileError $error) {
        $result = get_class($error) . ': ' . $error->getMessage() . ' on line ' . $error->getLine();
    }
    return preg_replace('/\n(.*) in string code( on line \d+)\n/s', '$1$2; ', (string) ob_get_clean()) . $result;
}

function recordFiles(string $release, string $php): void
{
    foreach (glob(__DIR__ . "/../cases/*.$release-*.*") ?: [] as $path) {
        preg_match('/^(.*)\.\d\.\d-(\d+)\.([\w-]+)$/', $path, $parts);
        [, $name, $version, $format] = $parts;
        $tree = @ast\parse_file("$name.php", (int) $version);
        if ($format === 'var-dump') {
            // Only a fresh PHP numbers objects from 1.
            $command = [$php, '-d', 'error_reporting=0', __DIR__ . '/print.php', $format, $version, "$name.php"];
            $text = shell_exec(implode(' ', array_map('escapeshellarg', $command)));
        } else {
            $text = $format === 'txt' ? ast_dump($tree, AST_DUMP_LINENOS) : serialize($tree);
        }
        file_put_contents($path, $text);
    }
}

function recordEdges(string $release): void
{
    $path = __DIR__ . '/../cases/edges.jsonl';
    $characters = [];
    foreach (range(0x80, 0xff) as $byte) {
        $characters[chr($byte)] = chr(0xc0 | $byte >> 6) . chr(0x80 | $byte & 0x3f);
    }
    $lines = '';
    foreach (file($path) ?: [] as $line) {
        $case = json_decode($line, true);
        if ($case['php'] === $release) {
            $case['gives'] = strtr(outcome(strtr($case['source'], array_flip($characters))), $characters);
        }
        $lines .= json_encode($case, JSON_UNESCAPED_SLASHES) . "\n";
    }
    file_put_contents($path, $lines);
}

require $argv[1];
ini_set('display_errors', '1');
ini_set('log_errors', '0');
error_reporting(E_ALL);
recordFiles(PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, $argv[2]);
recordEdges(PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION);
