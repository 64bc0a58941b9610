--TEST--
The FFI binding, without the extension
--FILE--
<?php
require __DIR__ . '/../php/FfiParser.php';
$library = __DIR__ . '/../../../target/release/libphast_c.so';
$parser = new phast\FfiParser($library);
$newer = new phast\FfiParser($library, '8.5');
var_dump(extension_loaded('ast'), class_exists('ast\Metadata'));
echo json_encode($parser->parseCode("<?php \$a; 'a\0b';", 120)), "\n";
var_dump($newer->parseCode('<?php $a |> f(...);', 120)->children[0]->flags === ast\flags\BINARY_PIPE);
echo $parser->kindName(ast\AST_CLASS), "\n";
$newer->parseCode("<?php\n(integer) 1;", 120, 'a.php');
$chain = fn (int $links) => $parser->parseCode('<?php $a' . str_repeat(' . 1', $links) . ';', 120);
$chain(phast\FfiParser::MAX_DEPTH - 2);
foreach ([
    fn () => $parser->parseCode("<?php\n}", 120, 'a.php'),
    fn () => $parser->parseCode('<?php class A { public public $a; }', 120),
    fn () => $parser->parseCode('', 65),
    fn () => $parser->parseCode('', 0),
    fn () => $parser->parseFile('missing.php', 120),
    fn () => $parser->kindName(9999),
    fn () => (new phast\FfiParser($library, '5.6'))->parseCode('', 120),
    fn () => $chain(100000),
] as $call) {
    try {
        $call();
    } catch (Throwable $error) {
        $place = $error instanceof CompileError ? " {$error->getFile()}:{$error->getLine()}" : '';
        echo $error::class, "$place: {$error->getMessage()}\n";
    }
}
--EXPECTF--
bool(false)
bool(true)
{"kind":132,"flags":0,"lineno":1,"children":[{"kind":256,"flags":0,"lineno":1,"children":{"name":"a"}},"a\u0000b"]}
bool(true)
AST_CLASS

Deprecated: Non-canonical cast (integer) is deprecated, use the (int) cast instead in a.php on line 2 in %s
ParseError a.php:2: Unmatched '}'
CompileError string code:1: Multiple access type modifiers are not allowed
LogicException: Unknown version 65. Current version is 120. %s
LogicException: Unknown version 0. %s
RuntimeException: ast\parse_file(missing.php): Failed to open stream: No such file or directory
LogicException: Unknown kind 9999
LogicException: Unknown PHP release
RuntimeException: The tree is over the depth limit of %d
