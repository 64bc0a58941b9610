--TEST--
Errors and warnings name the parsed file and its line
--FILE--
<?php
foreach (["<?php\n\n}", "<?php class A {\npublic public \$a; }", "<?php \"\\400\";\n\n'\xE9' '\xE9';"] as $code) {
    try {
        ast\parse_code($code, 120, 'a.php');
    } catch (CompileError $error) {
        echo $error::class, " {$error->getFile()}:{$error->getLine()} ", addcslashes($error->getMessage(), "\200..\377"), "\n";
    }
}
ast\parse_code("<?php\n\"\\777\";", 120);
echo error_get_last()['type'] === E_COMPILE_WARNING ? "compile warning\n" : "other\n";
set_error_handler(fn ($level, $message) => throw new ErrorException($message));
try {
    ast\parse_code('<?php 1;', 50);
} catch (ErrorException $error) {
    echo $error->getMessage(), "\n";
}
--EXPECTF--
ParseError a.php:3 Unmatched '}'
CompileError a.php:2 Multiple access type modifiers are not allowed

Warning: Octal escape sequence overflow \400 is greater than \377 in a.php on line 1
ParseError a.php:3 syntax error, unexpected single-quoted string "\351"

Warning: Octal escape sequence overflow \777 is greater than \377 in string code on line 2
compile warning
ast\parse_code(): Version 50 is deprecated
