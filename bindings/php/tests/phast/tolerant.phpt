--TEST--
A tolerant parse gives a tree and every error, the first as parse_code throws it
--FILE--
<?php
require __DIR__ . '/../../util.php';
$code = "<?php\nfoo(1;\necho \$user->;";
$recovered = phast\parse_tolerant($code, 120);
foreach ($recovered->errors as $error) {
    echo "$error->class $error->line ", substr($code, $error->start, $error->end - $error->start), " $error->repair\n";
}
try {
    ast\parse_code($code, 120);
} catch (ParseError $error) {
    var_dump($error->getMessage() === $recovered->errors[0]->message);
}
[$call, $echo] = $recovered->ast->children;
$name = $echo->children['expr']->children['prop'];
var_dump($call->children['args']->repaired, $name->kind === phast\AST_MISSING, $name->start);
echo ast_dump($name), "\n";
var_dump(phast\parse_tolerant('<?php f(1);', 90)->ast == phast\parse_with_spans('<?php f(1);', 90));
echo count(phast\parse_tolerant('<?php ' . str_repeat('f(1;', 100000), 120)->errors), "\n";
try {
    ast\get_kind_name(phast\AST_MISSING);
} catch (LogicException $error) {
    echo $error->getMessage(), "\n";
}
--EXPECTF--
ParseError 2 ; insert `)`
ParseError 3 ; insert a name
bool(true)
bool(true)
bool(true)
int(25)
AST_MISSING
bool(true)
100
Unknown kind %d
