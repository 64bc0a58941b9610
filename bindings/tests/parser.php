<?php

// Gives the loaded extension's parse_code(), or the FFI binding's if the script was given a C library.

declare(strict_types=1);

require __DIR__ . '/../c/php/FfiParser.php';

$library = $_SERVER['argv'][1] ?? null;
return $library === null ? ast\parse_code(...) : (new phast\FfiParser($library))->parseCode(...);
