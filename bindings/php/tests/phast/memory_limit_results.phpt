--TEST--
Every function that gives much ends at memory_limit with PHP's fatal error
--FILE--
<?php
$calls = [
    '$t = ast\parse_code(\'<?php "\' . str_repeat("x", 5000000) . \'";\', 120);'
        . '$t->children = array_fill(0, 20, $t->children[0]); phast\print_file($t, 120);',
    'phast\format_code("<?php " . str_repeat("{", 60) . str_repeat("1;", 1000000) . str_repeat("}", 60));',
    'phast\get_positions("a", array_fill(0, 500000, 0));',
    'phast\get_tokens("<?php " . str_repeat("f();", 500000));',
    'phast\get_comments("<?php " . str_repeat("#\n", 1000000));',
    'phast\get_names("<?php " . str_repeat("f();", 500000));',
    'phast\get_flow("<?php " . str_repeat("f();", 500000));',
    'phast\find("<?php " . str_repeat("f();", 500000), "f()");',
    'phast\rewrite("<?php " . str_repeat("f();", 100), "f()", "\'" . str_repeat("x", 500000) . "\'");',
    'phast\parse_with_spans("<?php " . str_repeat("f(1);", 500000), 120);',
];
$php = getenv('TEST_PHP_EXECUTABLE') . ' ' . getenv('TEST_PHP_EXTRA_ARGS') . ' -d memory_limit=20M -r ';
foreach ($calls as $call) {
    $output = shell_exec($php . escapeshellarg('register_shutdown_function(fn () => print "shutdown");' . $call) . ' 2>&1');
    echo preg_match('/Allowed memory size of 20971520 bytes exhausted.*shutdown$/s', $output) ? '.' : "$call: $output\n";
}
--EXPECT--
..........
