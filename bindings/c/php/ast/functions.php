<?php

// The functions of php-ast.

declare(strict_types=1);

namespace ast;

use phast\FfiParser;

function parse_code(string $code, int $version = FfiParser::NO_VERSION, string $filename = 'string code'): Node
{
    return FfiParser::shared()->parseCode($code, $version, $filename);
}

function parse_file(string $filename, int $version = FfiParser::NO_VERSION): Node
{
    return FfiParser::shared()->parseFile($filename, $version);
}

function get_kind_name(int $kind): string
{
    return FfiParser::shared()->kindName($kind);
}

function kind_uses_flags(int $kind): bool
{
    return (get_metadata()[$kind & 0xFFFF]->flags ?? []) !== [];
}

/** @return array<int, Metadata> By kind */
function get_metadata(): array
{
    return FfiParser::shared()->metadata();
}

/** @return list<int> */
function get_supported_versions(bool $exclude_deprecated = false): array
{
    return FfiParser::shared()->versions($exclude_deprecated);
}
