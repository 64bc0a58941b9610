--TEST--
check() gives what php -l gives, and goes on
--FILE--
<?php
$report = phast\check("<?php use A; function f() {}\nfunction f() {} break;", 'a.php');
foreach ([...$report->errors, ...$report->warnings] as $found) {
    echo "$found->severity $found->code $found->line $found->start-$found->end: $found->message\n";
}
var_dump(phast\check('<?php f();')->errors, phast\check('<?php f(;')->errors[0]->severity);
--EXPECTF--
CompileError duplicate-function 2 38-39: Cannot redeclare%sf() (previously declared in a.php:1)
CompileError jump-outside-loop 2 45-51: 'break' not in the 'loop' or 'switch' context
Warning useless-import 1 10-11: The use statement with non-compound name 'A' has no effect
array(0) {
}
string(10) "ParseError"
