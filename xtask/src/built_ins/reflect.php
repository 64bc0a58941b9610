<?php

// Prints what this PHP has built in, for `cargo xtask built-ins`. It runs on PHP 7.0 and later.
// A line has a table, a key that is unique in it, and the columns that src/built_ins/mod.rs describes.

declare(strict_types=1);

const IN_EVERY_BUILD = ['Core', 'date', 'hash', 'json', 'pcre', 'random', 'Reflection', 'SPL', 'standard'];
// What only some builds of those extensions have.
const OPTIONAL = '/^(mhash|MHASH_|PASSWORD_ARGON2|sapi_windows_|STD(IN|OUT|ERR)$)/';
// The value tells of the machine or of the build.
const VARYING = '/^(PHP_(\w*(DIR|PATH|VERSION)|PREFIX|BINARY|OS\w*|SAPI|BUILD_\w+|SHLIB_SUFFIX|VERSION_ID|ZTS|DEBUG)'
    . '|PEAR_\w+|DEFAULT_INCLUDE_PATH|PCRE_(VERSION\w*|JIT_SUPPORT)|ZEND_(THREAD_SAFE|DEBUG_BUILD|VM_KIND))$/';

function row(string ...$columns)
{
    echo rtrim(implode("\t", $columns), "\t"), "\n";
}

/** @param array<string, bool> $words */
function words(array $words): string
{
    return implode(' ', array_keys(array_filter($words)));
}

/** @param ReflectionType|null $type */
function typeText($type): string
{
    // PHP 7.4 deprecates the cast, and PHP 7.0 has no other way.
    $text = @(string) $type;
    $text = ['integer' => 'int', 'boolean' => 'bool'][$text] ?? $text;
    return PHP_MAJOR_VERSION < 8 && $type && $type->allowsNull() ? "?$text" : $text;
}

function parameterText(ReflectionParameter $parameter): string
{
    $passing = $parameter->isPassedByReference() ? ($parameter->canBePassedByValue() ? '~' : '&') : '';
    $text = typeText($parameter->getType()) . " $passing" . ($parameter->isVariadic() ? '...' : '');
    $text .= '$' . $parameter->getName();
    if ($parameter->isOptional() && !$parameter->isVariadic()) {
        $text .= '=' . (preg_match('/ = (.*) \]$/', (string) $parameter, $match) ? $match[1] : 'NULL');
    }
    return $text;
}

/** The value as a letter for its type and a text. It is empty for one that PHP does not put in while compiling. */
function valueText(string $name): string
{
    error_clear_last();
    $value = @constant($name);
    if (error_get_last() || !(is_scalar($value) || $value === null)) {
        return '';
    }
    if (!is_string($value)) {
        return gettype($value)[0] . ($value === null ? '' : var_export(is_bool($value) ? (int) $value : $value, true));
    }
    $isPath = preg_match('/DIR$|PATH$|PREFIX|BINARY|BUILD_/', $name) && preg_match(VARYING, $name);
    return 's' . strtr($isPath ? 'unknown' : $value, "\n", "\v");
}

/** @param ReflectionMethod|ReflectionProperty|ReflectionClassConstant $member */
function modifiers($member): string
{
    return implode(' ', Reflection::getModifierNames($member->getModifiers()));
}

function reflectMethod(string $class, ReflectionMethod $method)
{
    try {
        $prototype = $method->getPrototype()->class;
    } catch (ReflectionException $none) {
        $prototype = '';
    }
    $isTentative = PHP_VERSION_ID >= 80100 && $method->hasTentativeReturnType();
    $flags = modifiers($method) . ' ' . words([
        'reference' => $method->returnsReference(),
        'constructor' => $method->isConstructor(),
        'tentative' => $isTentative,
        'unchecked' => PHP_MAJOR_VERSION < 8 && strpos((string) $method, '- Parameters') === false,
    ]);
    $type = typeText($isTentative ? $method->getTentativeReturnType() : $method->getReturnType());
    $parameters = array_map('parameterText', $method->getParameters());
    $owner = $method->class === $class ? '' : $method->class;
    $key = "$class m $method->name";
    row('classes', $key, 'method', $method->name, trim($flags), $type, $owner, $prototype, ...$parameters);
}

function reflectClass(ReflectionClass $class)
{
    $parent = $class->getParentClass();
    $targets = '';
    foreach (PHP_MAJOR_VERSION < 8 ? [] : $class->getAttributes('Attribute') as $attribute) {
        $targets = (string) $attribute->newInstance()->flags;
    }
    $flags = words([
        'interface' => $class->isInterface(),
        'abstract' => $class->isAbstract() && !$class->isInterface(),
        'final' => $class->isFinal(),
        'enum' => PHP_VERSION_ID >= 80100 && $class->isEnum(),
        'readonly' => PHP_VERSION_ID >= 80200 && $class->isReadOnly(),
    ]);
    $interfaces = implode(' ', $class->getInterfaceNames());
    row('classes', $class->name, 'class', $class->name, $flags, $parent ? $parent->name : '', $interfaces, $targets);
    foreach ($class->getMethods() as $method) {
        if ($method->class === $class->name || !($parent && $parent->hasMethod($method->name))) {
            reflectMethod($class->name, $method);
        }
    }
    foreach ($class->getProperties() as $property) {
        if ($property->class === $class->name) {
            $type = typeText(PHP_VERSION_ID >= 70400 ? $property->getType() : null);
            row('classes', "$class->name p $property->name", 'property', $property->name, modifiers($property), $type);
        }
    }
    foreach (array_keys(@$class->getConstants()) as $name) {
        $constant = PHP_VERSION_ID >= 70100 ? $class->getReflectionConstant($name) : null;
        if (!($parent && $parent->hasConstant($name)) || ($constant && $constant->class === $class->name)) {
            $type = typeText(PHP_VERSION_ID >= 80300 ? $constant->getType() : null);
            $owner = $constant && $constant->class !== $class->name ? $constant->class : '';
            $flags = $constant ? modifiers($constant) : 'public';
            $value = valueText("$class->name::$name");
            row('classes', "$class->name c $name", 'constant', $name, $flags, $type, $owner, $value);
        }
    }
}

ini_set('serialize_precision', '17');
error_reporting(E_ALL);
row(PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION);
foreach (array_diff(get_loaded_extensions(), ['ast']) as $name) {
    $extension = new ReflectionExtension($name);
    $isInEveryBuild = in_array($name, IN_EVERY_BUILD, true);
    foreach ($extension->getFunctions() as $function) {
        $references = [];
        foreach ($function->getParameters() as $index => $parameter) {
            if ($parameter->isPassedByReference()) {
                $references[] = $index . preg_replace('/^\S* |=.*/', '', parameterText($parameter));
            }
        }
        $table = $isInEveryBuild && !preg_match(OPTIONAL, $function->name) ? 'functions' : 'optional_functions';
        row($table, $function->name, $function->name, ...$references);
    }
    foreach ($isInEveryBuild ? array_keys($extension->getConstants()) : [] as $constant) {
        if (!preg_match(OPTIONAL, $constant) && valueText($constant) !== '') {
            $varies = preg_match(VARYING, $constant) ? 'varies' : '';
            row('constants', $constant, $constant, valueText($constant), $varies);
        }
    }
    foreach ($isInEveryBuild ? $extension->getClasses() : [] as $class) {
        reflectClass($class);
    }
}
