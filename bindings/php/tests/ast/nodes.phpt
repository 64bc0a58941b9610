--TEST--
Nodes are plain objects, and their arrays are plain arrays
--FILE--
<?php
class Marked extends ast\Node { public $flags = 7; }
echo json_encode(new Marked(1)), "\n";
$root = ast\parse_code('<?php $a; $a; f(); f(); function g() {}', 120);
[$first, $second, $call, $otherCall, $function] = $root->children;
$first->children['name'] .= 'b';
$call->children['args']->children[] = 1;
$name = &$call->children['expr']->children['name'];
$name[0] = 'h';
echo json_encode([$first->children, $second->children, $otherCall->children['args']->children]), "\n";
echo $call->children['expr']->children['name'], $otherCall->children['expr']->children['name'], "\n";
$copy = clone $function;
$copy->note = 1;
echo implode(' ', array_keys((array) $copy)), "\n";
var_dump(unserialize(serialize($root)) == $root);
for ($index = 0; $index < 20; $index++) {
    $call->children["key$index"] = $root->children["key$index"] = $call->children[] = $index;
}
sort($otherCall->children);
$otherCall->children['key'] = 1;
echo count($call->children), ' ', count($root->children), ' ', count($otherCall->children), "\n";
$second->children['parent'] = $root;
$gone = WeakReference::create($root);
unset($root, $second);
gc_collect_cycles();
var_dump($gone->get());
--EXPECTF--
{"kind":1,"flags":7,"lineno":null,"children":null}
[{"name":"ab"},{"name":"a"},[]]
hf
kind flags lineno children endLineno note
bool(true)
42 25 3
NULL
