<?php

// Counts what each of 30 patterns means in php-ast's tree of each file on standard input, by a walk that shares
// nothing with phast's matcher, and compares that with `phast find --count`. The argument is the program.

declare(strict_types=1);

use ast\Node;

use const ast\flags\{BINARY_CONCAT, BINARY_IS_IDENTICAL, BINARY_IS_NOT_IDENTICAL, NAME_FQ, NAME_NOT_FQ};

function is(mixed $node, int $kind, ?int $flags = null): bool
{
    return $node instanceof Node && $node->kind === $kind && ($flags === null || $node->flags === $flags);
}

function at(mixed $node, string|int ...$keys): mixed
{
    return array_reduce($keys, fn ($node, $key) => $node instanceof Node ? $node->children[$key] ?? null : null, $node);
}

/** The full names in lower case that a name may stand for, in the namespace that the walk is in. */
function meanings(mixed $name, int $sort): array
{
    global $namespace, $imports;
    if (!is($name, ast\AST_NAME)) {
        return [];
    }
    $text = strtolower($name->children['name']);
    [$first, $rest] = explode('\\', $text, 2) + [1 => null];
    $import = $imports[$rest === null ? $sort : ast\flags\USE_NORMAL][$first] ?? null;
    return match (true) {
        $name->flags === NAME_FQ, in_array($text, ['self', 'parent', 'static'], true) => [$text],
        $name->flags === NAME_NOT_FQ && $import !== null => [$import . ($rest === null ? '' : "\\$rest")],
        $name->flags === NAME_NOT_FQ && $rest === null && $sort !== ast\flags\USE_NORMAL => ["$namespace$text", $text],
        default => ["$namespace$text"],
    };
}

function isClass(mixed $name, string $class): bool
{
    return in_array($class, meanings($name, ast\flags\USE_NORMAL), true);
}

function isConstant(mixed $node, string $name): bool
{
    return is($node, ast\AST_CONST) && in_array($name, meanings(at($node, 'name'), ast\flags\USE_CONST), true);
}

function isWord(mixed $name, string $word): bool
{
    return is_string($name) && strcasecmp($name, $word) === 0;
}

function isVariable(mixed $node, string $name): bool
{
    return is($node, ast\AST_VAR) && at($node, 'name') === $name;
}

/** Whether a call has this many plain arguments, and no others unless `$mayHaveMore`. */
function hasArguments(mixed $call, int $count, bool $mayHaveMore = false): bool
{
    $all = is(at($call, 'args'), ast\AST_ARG_LIST) ? at($call, 'args')->children : null;
    $isPlain = fn ($it) => $it !== null && !is($it, ast\AST_UNPACK) && !is($it, ast\AST_NAMED_ARG);
    return $all !== null && count(array_filter(array_slice($all, 0, $count), $isPlain)) === $count
        && ($mayHaveMore || count($all) === $count);
}

function isCall(mixed $node, string $function, int $count, bool $mayHaveMore = false): bool
{
    return is($node, ast\AST_CALL) && hasArguments($node, $count, $mayHaveMore)
        && in_array($function, meanings(at($node, 'expr'), ast\flags\USE_FUNCTION), true);
}

function isOnly(mixed $list, int $kind): bool
{
    return $list instanceof Node && count($list->children) === 1 && is(at($list, 0), $kind);
}

/** The tree without what only its spelling decides. */
function shape(mixed $node, string|int $key = 0): mixed
{
    if (!$node instanceof Node) {
        return $key === 'method' && is_string($node) ? strtolower($node) : $node;
    }
    $flags = in_array($node->kind, [ast\AST_ARRAY, ast\AST_CONDITIONAL, ast\AST_NAME], true) ? 0 : $node->flags;
    return [$node->kind, $flags, array_map('shape', $node->children, array_keys($node->children))];
}

function isLiteral(mixed $node): bool
{
    $digits = is($node, ast\AST_UNARY_OP, ast\flags\UNARY_MINUS) ? at($node, 'expr') : null;
    return !$node instanceof Node || is_int($digits) || is_float($digits)
        || isConstant($node, 'true') || isConstant($node, 'false') || isConstant($node, 'null');
}

/**
 * Each has its arguments to `find`, the kind of node that it is about, and says how many matches that node has.
 * The second parameter is whether the node is within a `foreach` without a key.
 */
$patterns = [
    [['unserialize($A)'], ast\AST_CALL, fn ($n) => isCall($n, 'unserialize', 1)],
    [['sprintf($FORMAT, ...$REST)'], ast\AST_CALL, fn ($n) => isCall($n, 'sprintf', 1, true)],
    [['count($A)', '--where', 'A is variable'], ast\AST_CALL,
        fn ($n) => isCall($n, 'count', 1) && is(at($n, 'args', 0), ast\AST_VAR)],
    [['define($NAME, $VALUE)', '--where', 'VALUE is not literal'], ast\AST_CALL,
        fn ($n) => isCall($n, 'define', 2) && !isLiteral(at($n, 'args', 1))],
    [['in_array($_, $_, true)'], ast\AST_CALL,
        fn ($n) => isCall($n, 'in_array', 3) && isConstant(at($n, 'args', 2), 'true')],
    [['$F(...$_, "UTF-8")'], ast\AST_CALL, fn ($n) => array_slice(at($n, 'args')->children, -1) === ['UTF-8']],
    [['trim($A)', '--inside', 'foreach ($_ as $_) { ...$_ }'], ast\AST_CALL,
        fn ($n, $isInLoop) => $isInLoop && isCall($n, 'trim', 1)],
    [['strlen($A)', '--not-inside', 'foreach ($_ as $_) { ...$_ }'], ast\AST_CALL,
        fn ($n, $isInLoop) => !$isInLoop && isCall($n, 'strlen', 1)],
    [['strpos($A, $B) !== false'], ast\AST_BINARY_OP, fn ($n) => $n->flags === BINARY_IS_NOT_IDENTICAL
        && isCall(at($n, 'left'), 'strpos', 2) && isConstant(at($n, 'right'), 'false')],
    [['null === $A'], ast\AST_BINARY_OP,
        fn ($n) => $n->flags === BINARY_IS_IDENTICAL && isConstant(at($n, 'left'), 'null')],
    [['$A = $A . $B'], ast\AST_ASSIGN, fn ($n) => is(at($n, 'expr'), ast\AST_BINARY_OP, BINARY_CONCAT)
        && shape(at($n, 'var')) === shape(at($n, 'expr', 'left'))],
    [['isset($A) ? $A : $B'], ast\AST_CONDITIONAL,
        fn ($n) => is(at($n, 'cond'), ast\AST_ISSET) && shape(at($n, 'cond', 'var')) === shape(at($n, 'true'))],
    [['$DB->query($SQL)'], ast\AST_METHOD_CALL, fn ($n) => isWord(at($n, 'method'), 'query') && hasArguments($n, 1)],
    [['$this->$METHOD()'], ast\AST_METHOD_CALL, fn ($n) => isVariable(at($n, 'expr'), 'this') && hasArguments($n, 0)],
    [['parent::__construct(...$_)'], ast\AST_STATIC_CALL,
        fn ($n) => isClass(at($n, 'class'), 'parent') && isWord(at($n, 'method'), '__construct')],
    [['new InvalidArgumentException(...$_)'], ast\AST_NEW,
        fn ($n) => isClass(at($n, 'class'), 'invalidargumentexception')],
    [['new Symfony\Component\HttpFoundation\Response($A, ...$_)'], ast\AST_NEW,
        fn ($n) => isClass(at($n, 'class'), 'symfony\component\httpfoundation\response') && hasArguments($n, 1, true)],
    [['new $CLASS'], ast\AST_NEW, fn ($n) => hasArguments($n, 0)],
    [['$A instanceof Traversable'], ast\AST_INSTANCEOF, fn ($n) => isClass(at($n, 'class'), 'traversable')],
    [['$_GET[$KEY]'], ast\AST_DIM, fn ($n) => isVariable(at($n, 'expr'), '_GET') && at($n, 'dim') !== null],
    [['$A[] = $B'], ast\AST_ASSIGN, fn ($n) => is(at($n, 'var'), ast\AST_DIM) && at($n, 'var', 'dim') === null],
    [['[...$_, "type" => $A, ...$_]'], ast\AST_ARRAY,
        fn ($n) => (bool) array_filter($n->children, fn ($it) => at($it, 'key') === 'type' && $it->flags === 0)],
    [['(int) $A'], ast\AST_CAST, fn ($n) => $n->flags === ast\flags\TYPE_LONG],
    [['require_once $A'], ast\AST_INCLUDE_OR_EVAL, fn ($n) => $n->flags === ast\flags\EXEC_REQUIRE_ONCE],
    [['return $A;', '--where', 'A is AST_NEW'], ast\AST_RETURN, fn ($n) => is(at($n, 'expr'), ast\AST_NEW)],
    [['if ($A) { continue; }'], ast\AST_IF, fn ($n) => isOnly($n, ast\AST_IF_ELEM)
        && isOnly(at($n, 0, 'stmts'), ast\AST_CONTINUE) && at($n, 0, 'stmts', 0, 'depth') === null],
    [['try { ...$_ } catch ($TYPE $E) {}'], ast\AST_TRY, fn ($n) => at($n, 'finally') === null
        && isOnly(at($n, 'catches'), ast\AST_CATCH) && isOnly(at($n, 'catches', 0, 'class'), ast\AST_NAME)
        && at($n, 'catches', 0, 'var') !== null && at($n, 'catches', 0, 'stmts')->children === []],
    [['$T = $A; return $T;'], ast\AST_STMT_LIST, fn ($n) => count(array_filter(
        array_keys($n->children),
        fn ($index) => is(at($n, $index), ast\AST_ASSIGN) && is(at($n, $index + 1), ast\AST_RETURN)
            && shape(at($n, $index, 'var')) === shape(at($n, $index + 1, 'expr'))
    ))],
    [['public function __toString() { ...$_ }'], ast\AST_METHOD, fn ($n) => isWord(at($n, 'name'), '__toString')
        && $n->flags === ast\flags\MODIFIER_PUBLIC && at($n, 'stmts') !== null
        && [at($n, 'params')->children, at($n, 'returnType'), at($n, 'attributes')] === [[], null, null]],
    [['private $NAME = [];'], ast\AST_PROP_GROUP, fn ($n) => $n->flags === ast\flags\MODIFIER_PRIVATE
        && [at($n, 'type'), at($n, 'attributes')] === [null, null] && isOnly(at($n, 'props'), ast\AST_PROP_ELEM)
        && is(at($n, 'props', 0, 'default'), ast\AST_ARRAY) && at($n, 'props', 0, 'default')->children === []],
];

function import(Node $list, string $prefix, int $sort): void
{
    foreach ($list->children as $item) {
        $name = strtolower($prefix . at($item, 'name'));
        $alias = strtolower(at($item, 'alias') ?? substr(strrchr("\\$name", '\\'), 1));
        $GLOBALS['imports'][$item->flags ?: $sort][$alias] = $name;
    }
}

function walk(Node $node, string $path, bool $isInLoop): void
{
    global $namespace, $imports, $byKind, $counts;
    if ($node->kind === ast\AST_NAMESPACE) {
        [$namespace, $imports] = [ltrim(strtolower(at($node, 'name') . '\\'), '\\'), []];
    } elseif ($node->kind === ast\AST_USE) {
        import($node, '', $node->flags);
        return;
    } elseif ($node->kind === ast\AST_GROUP_USE) {
        import(at($node, 'uses'), at($node, 'prefix') . '\\', $node->flags);
        return;
    }
    foreach ($byKind[$node->kind] ?? [] as $number => $matches) {
        $counts[$number][$path] = ($counts[$number][$path] ?? 0) + (int) $matches($node, $isInLoop);
    }
    foreach ($node->children as $child) {
        if ($child instanceof Node) {
            walk($child, $path, $isInLoop || ($node->kind === ast\AST_FOREACH && at($node, 'key') === null));
        }
    }
}

[$byKind, $counts, $list] = [[], [], tempnam(sys_get_temp_dir(), 'patterns')];
foreach ($patterns as $number => [, $kind, $matches]) {
    $byKind[$kind][$number] = $matches;
}
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    try {
        $root = @ast\parse_file($path, 90);
    } catch (ParseError) {
        continue;
    }
    [$namespace, $imports] = ['', []];
    walk($root, $path, false);
    file_put_contents($list, "$path\n", FILE_APPEND);
}

$status = 0;
foreach ($patterns as $number => [$arguments]) {
    $release = PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION;
    $command = [$argv[1], 'find', '--count', '--php', $release, '--files-from', $list, ...$arguments];
    $output = (string) shell_exec(implode(' ', array_map('escapeshellarg', $command)));
    preg_match_all('/^(.*):([1-9]\d*)$/m', $output, $found);
    [$ours, $theirs] = [array_combine($found[1], array_map('intval', $found[2])), array_filter($counts[$number])];
    $differing = array_keys(array_diff_assoc($ours, $theirs) + array_diff_assoc($theirs, $ours));
    printf("%6d  %s%s\n", array_sum($theirs), implode(' ', $arguments), $differing ? " differs in $differing[0]" : '');
    $status |= (int) ($differing || !$theirs);
}
unlink($list);
exit($status);
