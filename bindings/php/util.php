<?php

// ast_dump() and its helpers, under the names that they have in php-ast's util.php.

declare(strict_types=1);

const AST_DUMP_LINENOS = 1;
const AST_DUMP_EXCLUDE_DOC_COMMENT = 2;

/**
 * A node or a scalar as indented text.
 *
 * @param int $options `AST_DUMP_LINENOS`, `AST_DUMP_EXCLUDE_DOC_COMMENT`, or both
 */
function ast_dump(mixed $ast, int $options = 0): string
{
    $text = '';
    ast_dump_into($text, $ast, $options, "\n");
    return $text;
}

/** The names of a node's flags and their number, as in `MODIFIER_PUBLIC | MODIFIER_STATIC (17)`. */
function format_flags(int $kind, int $flags): string
{
    $combines = is_combinable_flag($kind);
    $isSet = fn (int $flag): bool => $combines ? ($flags & $flag) !== 0 : $flags === $flag;
    $names = array_filter(get_flag_info()[(int) $combines][$kind] ?? [], $isSet, ARRAY_FILTER_USE_KEY);
    return $names === [] ? "$flags" : implode(' | ', $names) . " ($flags)";
}

/** Whether this kind of node can have several flags at once. */
function is_combinable_flag(int $kind): bool
{
    return array_key_exists($kind, get_flag_info()[1]);
}

/**
 * The names of flags, by kind and number: first those that exclude each other, then those that combine.
 *
 * @return array<int, array<int, array<int, string>>>
 */
function get_flag_info(): array
{
    static $tables = [[], []];
    if ($tables[0] === []) {
        foreach (ast\get_metadata() as $kind => $metadata) {
            foreach ($metadata->flags as $constant) {
                $name = str_replace('ast\\flags\\', '', $constant);
                $tables[(int) $metadata->flagsCombinable][$kind][constant($constant)] = $name;
            }
        }
    }
    return $tables;
}

/**
 * @internal
 * @param string $break A line break and the indentation of `$value`
 */
function ast_dump_into(string &$text, mixed $value, int $options, string $break): void
{
    if (!$value instanceof ast\Node) {
        $text .= str_replace("\n", $break, is_string($value) ? "\"$value\"" : (string) ($value ?? 'null'));
        return;
    }
    $break .= '    ';
    $text .= function_exists('phast\get_kind_name')
        ? phast\get_kind_name($value->kind)
        : ast\get_kind_name($value->kind);
    if ($options & AST_DUMP_LINENOS) {
        $text .= " @ $value->lineno" . (isset($value->endLineno) ? "-$value->endLineno" : '');
    }
    $zeroMeansSomething = ast\kind_uses_flags($value->kind) && !is_combinable_flag($value->kind);
    if ($value->flags || $zeroMeansSomething) {
        $text .= "{$break}flags: " . format_flags($value->kind, $value->flags);
    }
    $hidden = $options & AST_DUMP_EXCLUDE_DOC_COMMENT ? 'docComment' : null;
    foreach ($value->children as $key => $child) {
        if ($key !== $hidden) {
            $text .= "$break$key: ";
            ast_dump_into($text, $child, $options, $break);
        }
    }
}
