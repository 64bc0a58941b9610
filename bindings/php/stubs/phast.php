<?php

// For editors and analysers. Do not load it.

namespace phast;

use ast\Node;

/**
 * As `ast\parse_code()`. Each node also has `start` and `end` in bytes, and `scalarSpans` if it has scalars.
 *
 * @throws \CompileError For a syntax error
 */
function parse_with_spans(string $code, int $version, string $filename = 'string code'): Node
{
}

/** Parses code that may be broken. Nodes have spans, and `repaired` where a token was inserted or deleted. */
function parse_tolerant(string $code, int $version, string $filename = 'string code'): Recovered
{
}

/** What `php -l` reports for the code. It raises nothing and throws nothing. */
function check(string $code, string $filename = 'string code'): Report
{
}

/**
 * The line and the column of each byte offset, both counted from 1.
 *
 * @param array<int> $offsets
 * @param 'bytes'|'characters'|'utf-16' $unit What columns count
 * @return list<array{int, int}>
 * @throws \ValueError For an offset outside the code
 */
function get_positions(string $code, array $offsets, string $unit = 'bytes'): array
{
}

/** As `ast\get_kind_name()`, and it also knows the kinds in this namespace. */
function get_kind_name(int $kind): string
{
}

/**
 * A tree as a file of PHP. Of comments, only doc comments are in a tree.
 *
 * @param Node|string|int|float|null $ast
 * @param int $version The AST version of the tree
 * @throws \ValueError If no source gives this tree. The message has the path to the bad node.
 */
function print_file(mixed $ast, int $version): string
{
}

/**
 * As `print_file()`, for any one node or scalar, and without `<?php`.
 *
 * @param Node|string|int|float|null $ast
 */
function print_fragment(mixed $ast, int $version): string
{
}

/**
 * Parses code and prints it with regular spacing. All its tokens and comments stay.
 *
 * @throws \CompileError For a syntax error
 */
function format_code(string $code): string
{
}
