--TEST--
Arguments are read as php-ast reads them
--FILE--
<?php
foreach ([
    fn () => ast\parse_code(),
    fn () => ast\parse_code('<?php'),
    fn () => ast\parse_code('<?php', 65),
    fn () => ast\parse_code([], 120),
    fn () => ast\parse_code('', 120, "a\0b"),
    fn () => ast\parse_code(version: '120', code: 1)->children[0]->children,
    fn () => ast\parse_code('', 60)->children,
    fn () => ast\parse_file("a\0b", 120),
    fn () => ast\get_kind_name(-1),
    fn () => ast\get_kind_name(ast\AST_CALL),
    fn () => [ast\kind_uses_flags(ast\AST_NAME), ast\kind_uses_flags(ast\AST_CALL), ast\kind_uses_flags(9999)],
    fn () => ast\get_metadata(1),
    fn () => ast\get_metadata() === ast\get_metadata(),
    fn () => ast\get_metadata()[ast\AST_NAME],
    fn () => ast\get_supported_versions(true),
    fn () => new ast\Node(children: [1], flags: 2),
    fn () => new ast\Node(1, 2, 3),
] as $call) {
    try {
        echo json_encode($call()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECTF--
ArgumentCountError: ast\parse_code() expects at least 1 argument, 0 given
LogicException: No version specified. Current version is 120. All versions (including experimental): {50, 60, 70, 80, 85, 90, 100, 110, 120, 130}
LogicException: Unknown version 65. Current version is 120. All versions (including experimental): {50, 60, 70, 80, 85, 90, 100, 110, 120, 130}
TypeError: ast\parse_code(): Argument #1 ($code) must be of type string, array given
ValueError: ast\parse_code(): Argument #3 ($filename) must not contain any null bytes
{"expr":"1"}

Deprecated: ast\parse_code(): Version 60 is deprecated in %s on line %d
[]
ValueError: ast\parse_file(): Argument #1 ($filename) must not contain any null bytes
LogicException: Unknown kind -1
"AST_CALL"
[true,false,false]
ArgumentCountError: ast\get_metadata() expects exactly 0 arguments, 1 given
true
{"kind":2048,"name":"AST_NAME","flags":["ast\\flags\\NAME_FQ","ast\\flags\\NAME_NOT_FQ","ast\\flags\\NAME_RELATIVE"],"flagsCombinable":false}
[70,80,85,90,100,110,120,130]
{"kind":null,"flags":2,"lineno":null,"children":[1]}
TypeError: ast\Node::__construct(): Argument #3 ($children) must be of type ?array, int given
