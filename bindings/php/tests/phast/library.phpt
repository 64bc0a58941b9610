--TEST--
Tokens, comments, names, patterns and graphs
--FILE--
<?php
$code = "<?php\nnamespace App;\nuse Lib\\Db;\n// Opens it.\nnew Db(strlen(\$a), '\xe9');\nif (\$a) { f(1, 2); }\n";
$tokens = phast\get_tokens($code);
var_dump(implode(array_column($tokens, 'text')) === $code);
echo json_encode($tokens[1]), "\n";

[$comment] = phast\get_comments($code);
echo "$comment->kind $comment->text $comment->line $comment->placement ", ast\get_kind_name($comment->nodeKind), "\n";

$new = phast\parse_with_spans($code, 120)->children[2];
$names = phast\get_names($code);
echo $names[$new->children['class']->start]->full, "\n";
echo json_encode($names[$new->children['args']->children[0]->children['expr']->start]), "\n";

[$found] = phast\find($code, 'new Lib\Db($A, ...$REST)');
echo $found->line, ' ', $found->captures['A']->text, ' ', bin2hex($found->captures['REST'][0]->text), "\n";
echo count(phast\find($code, '$F(...$_)', ['inside' => 'if ($_) { ...$_ }'])),
    count(phast\find($code, '$F(...$_)', ['not-inside' => ['if ($_) { ...$_ }'], 'where' => 'F matches ^f'])), "\n";

[$main] = phast\get_flow("<?php echo \"\xe9\", 1e999;");
echo $main['name'], ' ', bin2hex($main['blocks'][0]['operations'][0]['operands'][0]['literal']), ' ',
    $main['blocks'][0]['operations'][1]['operands'][0]['literal'], "\n";

foreach ([
    fn () => phast\find('<?php 1;', 'f('),
    fn () => phast\find('<?php 1;', 'f($A)', ['where' => 'B is literal']),
    fn () => phast\find('<?php 1;', 'f($A)', ['outside' => 'g()']),
    fn () => phast\find('<?php }', 'f($A)'),
    fn () => phast\get_flow('<?php break;'),
] as $call) {
    try {
        $call();
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECTF--
bool(true)
{"name":"T_NAMESPACE","text":"namespace","line":2,"start":6,"end":15}
line // Opens it. 4 before AST_NEW
Lib\Db
{"symbol":"function","full":"App\\strlen","fallback":"strlen","line":5,"start":53,"end":59}
5 strlen($a) 27e927
10
{main} e9 INF
ValueError: Invalid pattern: %s
ValueError: Invalid condition: %s
ValueError: The limits must be strings under 'where', 'inside' or 'not-inside'
ParseError: Unmatched '}'
CompileError: 'break' not in the 'loop' or 'switch' context
