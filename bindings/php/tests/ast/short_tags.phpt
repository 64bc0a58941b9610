--TEST--
short_open_tag is honoured
--INI--
short_open_tag=0
--FILE--
<?php
echo ast\get_kind_name(ast\parse_code('<? $a;', 120)->children[0]->kind), "\n";
--EXPECTF--
AST_ECHO
