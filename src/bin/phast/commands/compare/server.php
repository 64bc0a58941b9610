<?php

// The other end of `phast compare`. It says which PHP it is, then parses each source that it is sent.
// Every message is its length on a line, then its bytes. It has to run on PHP 7.0 and later, which
// limits the types that it can declare.

/** @return void */
function send(string ...$messages)
{
    foreach ($messages as $message) {
        echo strlen($message), "\n", $message;
    }
}

/** @return string|null */
function receive()
{
    $length = fgets(STDIN);
    if ($length === false) {
        return null;
    }
    return (int) $length === 0 ? '' : (string) stream_get_contents(STDIN, (int) $length);
}

// Anything that PHP printed while it started comes before this line.
echo "\nphast compare\n";
if (!extension_loaded('ast')) {
    send(PHP_VERSION, '', '');
    exit;
}
send(PHP_VERSION, (string) phpversion('ast'), implode(' ', ast\get_supported_versions()));

// Before 7.3, what a grammar action refuses is a fatal error. The last message says that PHP is ending.
register_shutdown_function(function () {
    $error = error_get_last();
    if ($error !== null && $error['type'] === E_COMPILE_ERROR) {
        $output = (string) ob_get_clean();
        $warnings = (string) substr($output, 0, (int) strrpos($output, "\nFatal error: "));
        send("CompileError: {$error['message']} on line {$error['line']}", $warnings, 'ending');
    }
});

$version = (int) receive();
ini_set('serialize_precision', PHP_VERSION_ID < 70100 ? '17' : '-1');
// No handler sees a compile warning, so all of them are read off the output.
ini_set('display_errors', '1');
// php-ast says on every call if the version is deprecated. That is not about the source.
$isDeprecated = !in_array($version, ast\get_supported_versions(true), true);
while (($source = receive()) !== null) {
    ob_start();
    try {
        $result = serialize(ast\parse_code($source, $version));
    } catch (Error $error) {
        $result = get_class($error) . ': ' . $error->getMessage() . ' on line ' . $error->getLine();
    }
    $warnings = (string) ob_get_clean();
    send($result, $isDeprecated ? explode("\n", $warnings, 3)[2] : $warnings, '');
}
