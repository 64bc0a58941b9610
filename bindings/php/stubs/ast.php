<?php

// For editors and analysers. Do not load it.

namespace ast;

/**
 * Parses source, which starts outside `<?php` as a file does.
 *
 * @param int $version The AST version. The current one is 120.
 * @param string $filename The name in errors and warnings
 * @throws \CompileError For a syntax error, which is nearly always a `ParseError`
 * @throws \LogicException For an unknown version
 * @throws \RuntimeException For a tree that is too deep for PHP to free
 */
function parse_code(string $code, int $version, string $filename = 'string code'): Node
{
}

/**
 * Reads a file through PHP's streams, and parses it as `parse_code()` does.
 *
 * @throws \RuntimeException If it cannot be read
 */
function parse_file(string $filename, int $version): Node
{
}

/**
 * The name of a kind's constant, such as `AST_CALL`.
 *
 * @throws \LogicException For an unknown kind
 */
function get_kind_name(int $kind): string
{
}

/** Whether `flags` means anything for this kind of node. */
function kind_uses_flags(int $kind): bool
{
}

/** @return array<int, Metadata> By kind */
function get_metadata(): array
{
}

/** @return list<int> */
function get_supported_versions(bool $exclude_deprecated = false): array
{
}
