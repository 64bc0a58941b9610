--TEST--
memory_limit ends a parse cleanly where one list is far past it
--INI--
memory_limit=8M
--FILE--
<?php
ast\parse_code('<?php ' . str_repeat('1;', 2000000), 120);
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted%a
