--TEST--
Signatures and classes are php-ast's
--FILE--
<?php
$extension = new ReflectionExtension('ast');
$inAst = fn (array $named) => array_filter($named, fn ($name) => str_starts_with($name, 'ast\\'), ARRAY_FILTER_USE_KEY);
echo $extension->getVersion(), ' ', count($inAst($extension->getConstants())), "\n";
foreach ([...$inAst($extension->getFunctions()), new ReflectionMethod('ast\Node', '__construct')] as $function) {
    echo $function->name, ': ', $function->getReturnType(), "\n";
    array_map(fn ($parameter) => print("  $parameter\n"), $function->getParameters());
}
foreach (['ast\Node', 'ast\Metadata'] as $class) {
    echo implode((new ReflectionClass($class))->getProperties());
}
--EXPECTF--
1.1.4 211
ast\parse_code: ast\Node
  Parameter #0 [ <required> string $code ]
  Parameter #1 [ <required> int $version ]
  Parameter #2 [ <optional> string $filename = 'string code' ]
ast\parse_file: ast\Node
  Parameter #0 [ <required> string $filename ]
  Parameter #1 [ <required> int $version ]
ast\get_kind_name: string
  Parameter #0 [ <required> int $kind ]
ast\kind_uses_flags: bool
  Parameter #0 [ <required> int $kind ]
ast\get_metadata: array
ast\get_supported_versions: array
  Parameter #0 [ <optional> bool $exclude_deprecated = false ]
__construct: 
  Parameter #0 [ <optional> ?int $kind = null ]
  Parameter #1 [ <optional> ?int $flags = null ]
  Parameter #2 [ <optional> ?array $children = null ]
  Parameter #3 [ <optional> ?int $lineno = null ]
Property [ public $kind = NULL ]
Property [ public $flags = NULL ]
Property [ public $lineno = NULL ]
Property [ public $children = NULL ]
Property [ public $kind = NULL ]
Property [ public $name = NULL ]
Property [ public $flags = NULL ]
Property [ public $flagsCombinable = NULL ]
