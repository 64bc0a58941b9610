--TEST--
An error handler may parse, and may throw
--INI--
phast.release=8.5
--FILE--
<?php
$code = "<?php\n(integer) 1;\n(boolean) 2;";
set_error_handler(function (int $level, string $message, string $file, int $line) {
    echo $level === E_DEPRECATED ? 'Deprecated' : $level, " $file:$line ", ast\parse_code('<?php 5;', 120)->children[0], "\n";
});
echo ast\parse_code($code, 120, 'a.php')->children[1]->children['expr'], "\n";
set_error_handler(fn (int $level, string $message) => throw new ErrorException($message));
try {
    ast\parse_code($code, 120);
} catch (ErrorException $error) {
    echo $error->getMessage(), "\n";
}
set_error_handler(fn () => exit("exit\n"));
ast\parse_code($code, 120);
--EXPECT--
Deprecated a.php:2 5
Deprecated a.php:3 5
2
Non-canonical cast (integer) is deprecated, use the (int) cast instead
exit
