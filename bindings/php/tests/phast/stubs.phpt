--TEST--
The stubs declare what the extension has
--FILE--
<?php
$folder = __DIR__ . '/../../stubs';
$extension = new ReflectionExtension('ast');
$declare = fn (string $file) => eval(preg_replace(['/^<\?php/', '/^namespace /m'], ['', 'namespace stub\\'], file_get_contents("$folder/$file.php")));
$signature = fn (ReflectionFunction $function) => str_replace('stub\\', '', implode($function->getParameters()) . $function->getReturnType());
array_map($declare, ['ast', 'phast']);
foreach ($extension->getFunctions() as $name => $function) {
    echo $signature($function) === $signature(new ReflectionFunction("stub\\$name")) ? '.' : "$name differs\n";
}
foreach ($extension->getClasses() as $name => $class) {
    $declare($class->getShortName());
    echo get_class_vars($name) === get_class_vars("stub\\$name") ? '.' : "$name differs\n";
}
--EXPECT--
...............................
