<?php

// Stands in for php-ast where no `ast` extension is loaded. Composer loads this file, and so can any script.

declare(strict_types=1);

if (!class_exists(phast\FfiParser::class, false)) {
    require __DIR__ . '/FfiParser.php';
}

if (!function_exists('ast\parse_code')) {
    require __DIR__ . '/ast/functions.php';
    try {
        // Constants cannot be loaded on demand.
        phast\FfiParser::shared();
    } catch (RuntimeException) {
        // A program that parses nothing runs on. The first call of a function throws this again.
    }
}
