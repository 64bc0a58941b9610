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

/**
 * The tokens of `token_get_all()`, for the chosen release.
 *
 * @return list<Token>
 */
function get_tokens(string $code): array
{
}

/**
 * @return list<Comment>
 * @throws \CompileError For a syntax error
 */
function get_comments(string $code): array
{
}

/**
 * Each `AST_NAME` and each declared class, function and constant, resolved.
 *
 * @return array<int, Name> By the `start` of the node
 * @throws \CompileError For a syntax error
 */
function get_names(string $code): array
{
}

/**
 * The control-flow graph of each function in SSA form, with the members that JSON has.
 *
 * @return list<array<string, mixed>>
 * @throws \CompileError For a syntax error, or a jump without a target
 */
function get_flow(string $code): array
{
}

/**
 * Every match of a pattern such as `unserialize($DATA)`, nested ones too.
 *
 * @param array<'where'|'inside'|'not-inside', string|list<string>> $limits As the options of `phast find`
 * @return list<Found>
 * @throws \CompileError For a syntax error in the code
 * @throws \ValueError For a bad pattern or limit
 */
function find(string $code, string $pattern, array $limits = []): array
{
}

/**
 * The code with each match replaced. All else keeps its text.
 *
 * @param array<'where'|'inside'|'not-inside', string|list<string>> $limits
 * @throws \CompileError For a syntax error in the code
 * @throws \ValueError For a bad pattern, or a result that would not compile
 */
function rewrite(string $code, string $pattern, string $replacement, array $limits = []): string
{
}

/**
 * The code with edits made. All else keeps its text.
 *
 * An edit is `[$action, $target, $newCode]`, where the action is `replace`, `insert_before`, `insert_after`, `append`
 * or `replace_text`. There are also `['remove', $target]` and `['set', $target, $childName, $newCode]`. A target is a
 * node with spans, another object with `start` and `end`, or `[$start, $end]`.
 *
 * @param list<list<string|object|array{int, int}>> $edits
 * @throws \CompileError For a syntax error in the code
 * @throws \ValueError For edits that cannot be made
 */
function edit(string $code, array $edits): string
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
