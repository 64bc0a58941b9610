--TEST--
The functions give what php-ast's give
--FILE--
<?php
putenv('PHAST_LIBRARY=' . __DIR__ . '/../../../target/release/libphast_c.so');
require __DIR__ . '/../php/autoload.php';
$script = 'echo json_encode([ast\get_metadata()[ast\AST_NAME], ast\kind_uses_flags(ast\AST_NAME), ast\kind_uses_flags(9999),'
    . 'ast\get_kind_name(ast\AST_CALL + 65536), array_slice(ast\get_supported_versions(true), 0, 4), ast\parse_code("<?php 0.1 . 2;", 90)]);';
ini_set('precision', 17);
ob_start();
eval($script);
var_dump(ob_get_clean() === shell_exec(PHP_BINARY . ' -n -d extension=ast -d precision=17 -r ' . escapeshellarg($script)));
ast\parse_code('', 60);
try {
    ast\parse_code('');
} catch (LogicException $error) {
    echo $error->getMessage();
}
--EXPECTF--
bool(true)

Deprecated: ast\parse_code(): Version 60 is deprecated in %s
No version specified. Current version is 120. All versions (including experimental): {50, %s}
