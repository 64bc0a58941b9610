<?php

// Reads paths up to an empty line. Then, for each further line, does a task on every file and prints
// the nanoseconds that it took.

declare(strict_types=1);

/** @return Closure(string): mixed */
function task(string $name): Closure
{
    $version = extension_loaded('ast') ? max(ast\get_supported_versions()) : 0;
    return match ($name) {
        'parse' => fn (string $source): ast\Node => ast\parse_code($source, $version),
        // The newest version that Debian 12's php-ast has too.
        'parse-90' => fn (string $source): ast\Node => ast\parse_code($source, 90),
        'ffi-90' => ffiTask(),
        'tokens' => fn (string $source): array => token_get_all($source),
        'resolve' => nameResolver(),
        'parse-and-resolve' => fn (string $source): array => nameResolver()(phpParserTree($source)),
        'print' => prettyPrinter(),
        'parse-and-print' => fn (string $source): string => prettyPrinter()(phpParserTree($source)),
        default => throw new InvalidArgumentException("unknown task $name"),
    };
}

/** @return list<PhpParser\Node> Empty for a file that PHP-Parser cannot read. */
function phpParserTree(string $source): array
{
    require_once 'PhpParser/autoload.php';
    static $parser;
    $parser ??= (new PhpParser\ParserFactory())->create(PhpParser\ParserFactory::ONLY_PHP7);
    return $parser->parse($source, new PhpParser\ErrorHandler\Collecting()) ?? [];
}

/** @return Closure(array): array It leaves the names as they are, so that each round does the same work. */
function nameResolver(): Closure
{
    require_once 'PhpParser/autoload.php';
    $traverser = new PhpParser\NodeTraverser();
    $errors = new PhpParser\ErrorHandler\Collecting();
    $traverser->addVisitor(new PhpParser\NodeVisitor\NameResolver($errors, ['replaceNodes' => false]));
    return $traverser->traverse(...);
}

/** @return Closure(array): string */
function prettyPrinter(): Closure
{
    require_once 'PhpParser/autoload.php';
    return (new PhpParser\PrettyPrinter\Standard())->prettyPrintFile(...);
}

/** @return Closure(string): ast\Node */
function ffiTask(): Closure
{
    require __DIR__ . '/../bindings/c/php/FfiParser.php';
    $parser = new phast\FfiParser('target/release/libphast_c.so');
    return fn (string $source): ast\Node => $parser->parseCode($source, 90);
}

$task = task($argv[1] ?? '');
$sources = [];
while (($path = rtrim((string) fgets(STDIN), "\n")) !== '') {
    $sources[] = (string) file_get_contents($path);
}
if (in_array($argv[1], ['resolve', 'print'], true)) {
    gc_disable();
    $sources = array_map(phpParserTree(...), $sources);
}
while (fgets(STDIN) !== false) {
    $start = hrtime(true);
    foreach ($sources as $source) {
        $task($source);
    }
    echo hrtime(true) - $start, "\n";
}
