<?php

// The other end of `phast compare`. It says which PHP it is, then parses each source that it is sent.
// Every message is its length on a line, then its bytes. It has to run on PHP 7.3 and later.

function send(string ...$messages): void
{
    foreach ($messages as $message) {
        echo strlen($message), "\n", $message;
    }
}

function receive(): ?string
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

$version = (int) receive();
// No handler sees a compile warning, so all of them are read off the output.
ini_set('display_errors', '1');
while (($source = receive()) !== null) {
    ob_start();
    try {
        $result = serialize(ast\parse_code($source, $version));
    } catch (CompileError $error) {
        $result = get_class($error) . ': ' . $error->getMessage() . ' on line ' . $error->getLine();
    }
    send($result, (string) ob_get_clean());
}
