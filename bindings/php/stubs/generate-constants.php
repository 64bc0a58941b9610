<?php

// Prints constants.php from the loaded extension.

declare(strict_types=1);

echo "<?php\n\n// For editors and analysers. The numbers are PHP 8.2's: other releases differ in some.\n";
echo "// Printed by generate-constants.php.\n";
$namespaces = [];
foreach ((new ReflectionExtension('ast'))->getConstants() as $constant => $value) {
    $split = (int) strrpos($constant, '\\');
    $namespaces[substr($constant, 0, $split)][substr($constant, $split + 1)] = $value;
}
foreach ($namespaces as $namespace => $names) {
    echo "\nnamespace $namespace;\n\n";
    foreach ($names as $name => $value) {
        echo "const $name = $value;\n";
    }
}
