--TEST--
phast.release picks the syntax, and the numbers stay
--FILE--
<?php
function parses(string $code): string {
    try {
        return ast\get_kind_name(ast\parse_code("<?php $code", 120)->children[0]->kind);
    } catch (ParseError) {
        return 'no';
    }
}
ini_set('phast.release', '8.5');
echo parses('$a |> f(...);'), ' ', parses('$a{0};'), "\n";
$hook = ast\parse_code('<?php class A { public $a { get => 1; } }', 120)
    ->children[0]->children['stmts']->children[0]->children['props']->children[0]->children['hooks']->children[0];
var_dump($hook->kind === ast\AST_PROPERTY_HOOK);
ini_set('phast.release', '7.4');
echo parses('$a |> f(...);'), ' ', parses('$a{0};'), "\n";
var_dump(ini_set('phast.release', '5.6'), ini_get('phast.release'));
ini_restore('phast.release');
echo parses('enum A {}'), "\n";
ob_start();
(new ReflectionExtension('ast'))->info();
var_dump(str_contains(ob_get_clean(), 'parser => phast'));
--EXPECTF--
AST_BINARY_OP no
bool(true)
no AST_DIM

Warning: phast.release: unknown PHP release "5.6"; the known ones are 7.0, %s
bool(false)
string(3) "7.4"
AST_CLASS
bool(true)
