<?php

// Rewrites the expected results in tests/cases that belong to the running release of PHP.
// Usage: PHP record.php PATH/TO/php-ast/util.php PHP
// It runs on PHP 7.0 and later, and needs php-ast 1.1.3, or 1.0.16 before PHP 7.2. util.php is always that of 1.1.3.
//
// NAME.RELEASE-VERSION.FORMAT is what NAME.php gives. To add one, make it empty and record.
// In edges.jsonl each character stands for one byte.

declare(strict_types=1);

/** The tree on one line, or the error. Warnings come first. */
function outcome(string $source): string
{
    try {
        $tree = ast\parse_code($source, PHP_VERSION_ID < 70200 ? 90 : 120);
        return preg_replace('/\n(    )+/', ' ', ast_dump($tree, AST_DUMP_LINENOS));
    } catch (Error $error) {
        return get_class($error) . ': ' . $error->getMessage() . ' on line ' . $error->getLine();
    }
}

/** Before 7.3 some errors are fatal, so each source gets a PHP of its own. */
function outcomeInNewProcess(string $source, string $util, string $php): string
{
    $command = implode(' ', array_map('escapeshellarg', [$php, __FILE__, $util, $php, bin2hex($source)]));
    $output = (string) shell_exec($command);
    $output = preg_replace('/\nFatal error(.*) in string code( on line \d+)\n$/', 'CompileError$1$2', $output);
    return preg_replace('/\n((?:Warning|Deprecated): .*?) in string code( on line \d+)\n/s', '$1$2; ', $output);
}

/** @return void */
function recordFiles(string $release, string $php)
{
    foreach (glob(__DIR__ . "/../cases/*.$release-*.*") ?: [] as $path) {
        preg_match('/^(.*)\.\d\.\d-(\d+)\.([\w-]+)$/', $path, $parts);
        list(, $name, $version, $format) = $parts;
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

/** @return void */
function recordEdges(string $release, string $util, string $php)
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
            $source = strtr($case['source'], array_flip($characters));
            $case['gives'] = strtr(outcomeInNewProcess($source, $util, $php), $characters);
        }
        $lines .= json_encode($case, JSON_UNESCAPED_SLASHES) . "\n";
    }
    file_put_contents($path, $lines);
}

require $argv[1];
ini_set('display_errors', '1');
ini_set('log_errors', '0');
error_reporting(E_ALL);
if (isset($argv[3])) {
    echo outcome((string) hex2bin($argv[3]));
    exit;
}
recordFiles(PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, $argv[2]);
recordEdges(PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, $argv[1], $argv[2]);
