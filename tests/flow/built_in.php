<?php

// Prints src/flow/built_in.txt from the reflection of the PHP that runs it.

declare(strict_types=1);

$words = [];
foreach (get_defined_functions()['internal'] as $name) {
    $function = new ReflectionFunction($name);
    if ($function->inNamespace()) {
        continue;
    }
    foreach ($function->getParameters() as $parameter) {
        if ($parameter->isPassedByReference()) {
            $name .= ':' . $parameter->getPosition() . ($parameter->isVariadic() ? '+' : '');
        }
    }
    $words[] = $name;
}
sort($words);
echo wordwrap(implode(' ', $words), 110), "\n";
