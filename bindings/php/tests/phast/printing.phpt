--TEST--
Trees are printed, and a malformed one is an error that names the place
--FILE--
<?php
$root = ast\parse_code('<?php echo $a * 2; exit(1);', 90);
$sum = new ast\Node(ast\AST_BINARY_OP, ast\flags\BINARY_ADD, ['left' => 1.0, 'right' => "it's"]);
$root->children[0]->children['expr']->children['right'] = $sum;
echo phast\print_file($root, 90), phast\print_fragment($sum, 90), "\n";
echo phast\format_code('<?php if($a)f(); // why');

$itself = new ast\Node(ast\AST_ECHO);
$itself->children = ['expr' => $itself];
$list = fn (mixed ...$children) => new ast\Node(ast\AST_STMT_LIST, 0, $children);
foreach ([
    $list(1, $itself),
    $list(true),
    $list(new stdClass()),
    $list(new ast\Node(9999)),
    $list(new ast\Node(ast\AST_ECHO, 0, ['value' => 1])),
    $list(new ast\Node(ast\AST_ECHO, 0, ["\xFF" => 1])),
    new ast\Node(ast\AST_STMT_LIST, 0, array_fill(0, 100_000, str_repeat('a', 1 << 20))),
] as $malformed) {
    try {
        phast\print_file($malformed, 120);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
$chain = '$a' . str_repeat(' . $a', 3000);
echo strlen(preg_replace('/\s/', '', phast\print_fragment(ast\parse_code("<?php $chain;", 120)->children[0], 120))), "\n";
--EXPECTF--
<?php

echo $a * (1.0 + 'it\'s');
exit(1);
1.0 + 'it\'s'
<?php if ($a) f(); // why
Cannot print the tree at .children[1].children.expr: the node contains itself
Cannot print the tree at .children[0]: a child must be an ast\Node, a string, an int, a float or null
Cannot print the tree at .children[0]: a child must be an ast\Node, a string, an int, a float or null
Cannot print the tree at .children[0]: the kind is none of the constants
Cannot print the tree at .children[0]: AST_ECHO has no child value%s
Cannot print the tree at .children[0]: AST_ECHO has no child "%s"
Cannot print the tree%s the strings of the tree are over the limit of 128 MiB
9002
