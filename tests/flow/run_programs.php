<?php

// Reads a JSON array of programs, and runs each at the top level with no variables but `$argc`. Prints
// what each printed as a line of JSON, with `!` for an uncaught exception.

declare(strict_types=1);

final class Programs
{
    /** @var list<string> */
    public static array $pending;

    public static function forgetGlobals(): void
    {
        foreach (array_keys($GLOBALS) as $name) {
            unset($GLOBALS[$name]);
        }
        $GLOBALS['argc'] = 1;
    }
}

Programs::$pending = array_reverse(json_decode((string) stream_get_contents(STDIN), flags: JSON_THROW_ON_ERROR));
while (Programs::$pending !== []) {
    Programs::forgetGlobals();
    ob_start(fn (string $output): string => json_encode($output) . "\n");
    try {
        eval('?>' . array_pop(Programs::$pending));
    } catch (Throwable) {
        echo '!';
    }
    ob_end_flush();
}
