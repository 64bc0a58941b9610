--TEST--
memory_limit ends a parse cleanly
--INI--
memory_limit=16M
--FILE--
<?php
register_shutdown_function(function () {
    ini_set('memory_limit', '64M');
    echo ast\parse_code('<?php "still parses";', 120)->children[0], "\n";
});
ast\parse_code('<?php ' . str_repeat('function f($a) { g($a, "b"); }', 100000), 120);
--EXPECTF--
Fatal error: Allowed memory size of 16777216 bytes exhausted%a
still parses
