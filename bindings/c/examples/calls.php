<?php

// Lists the functions that a PHP file calls by name, with no extension but FFI: php calls.php LIBRARY FILE

declare(strict_types=1);

require __DIR__ . '/../php/FfiParser.php';

function printCalls(ast\Node $node): void
{
    $callee = $node->kind === ast\AST_CALL ? $node->children['expr'] : null;
    if ($callee instanceof ast\Node && $callee->kind === ast\AST_NAME) {
        echo "line $callee->lineno: {$callee->children['name']}\n";
    }
    foreach ($node->children as $child) {
        if ($child instanceof ast\Node) {
            printCalls($child);
        }
    }
}

if ($argc !== 3) {
    fwrite(STDERR, "usage: php calls.php LIBRARY FILE\n");
    exit(2);
}
try {
    printCalls((new phast\FfiParser($argv[1]))->parseFile($argv[2], 120));
} catch (CompileError $error) {
    fwrite(STDERR, "{$error->getFile()}:{$error->getLine()}: {$error->getMessage()}\n");
    exit(1);
}
