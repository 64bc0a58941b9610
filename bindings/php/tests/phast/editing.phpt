--TEST--
Rewrites and edits keep the layout
--FILE--
<?php
echo phast\rewrite("<?php StrPos( \$s,  'a' ) !== FALSE; // kept\n", 'strpos($A, $B) !== false', 'str_contains($A, $B)');

$code = "<?php\nfunction f( \$a ) {\n    // Old.\n    g( 1 );\n    \$a->old();\n    return \$a * 2;\n}\n";
$function = phast\parse_with_spans($code, 120)->children[0];
[$call, $method, $return] = $function->children['stmts']->children;
echo phast\edit($code, [
    ['append', $function->children['params'], 'int $b = 0'],
    ['set', $function, 'returnType', 'int'],
    ['replace_text', phast\get_comments($code)[0], '// New.'],
    ['insert_after', $call->children['args']->scalarSpans[0], 'n: 2'],
    ['set', $method, 'method', 'fresh'],
    ['insert_before', $return, 'log($a);'],
    ['replace', phast\find($code, '$A * 2')[0]->captures['A'], '$a + $b'],
]);
echo phast\edit($code, [['remove', $call], ['remove', $method]]);

foreach ([[['replace', $call, 'g(']], [['remove', [1, 2]]], [['append', $call, '1']], [['swap', $call]], [1], [['remove', 1]],
    [['replace', $call, '1'], ['replace', $call, '2']], [['replace_text', [1, 1000], '']]] as $edits) {
    try {
        phast\edit($code, $edits);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
try {
    phast\rewrite('<?php f($a);', 'f($A);', 'break;');
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
--EXPECTF--
<?php str_contains( $s,  'a' ); // kept
<?php
function f( $a, int $b = 0 ): int {
    // New.
    g( 1, n: 2 );
    $a->fresh();
    log($a);
    return ($a + $b) * 2;
}
<?php
function f( $a ) {
    return $a * 2;
}
Invalid edit 1: the new code is not a statement: %s
Invalid edit 1: the code has no such node or scalar from byte 1 to 2
Invalid edit 1: AST_CALL on line 4 is no list
Invalid edit 1: it must be an action, a target and its code, such as ['replace', $node, 'f()']
Invalid edit 1: it must be an array
Invalid edit 1: the target must have a start and an end
Cannot make the edits: edit 1 (%s) and edit 2 (%s) cannot both hold
Cannot make the edits: %s
Cannot rewrite: the result would not compile: 'break' not in the 'loop' or 'switch' context on line 1
