--TEST--
Spans and positions
--FILE--
<?php
$code = "<?php\n'😀'; f(\$a, 12);";
$root = phast\parse_with_spans($code, 120);
$text = fn (int $start, int $end) => substr($code, $start, $end - $start);
$call = $root->children[1];
$arguments = $call->children['args'];
echo $text($call->start, $call->end), ' ', $text(...$root->scalarSpans[0]), ' ', $text(...$arguments->scalarSpans[1]), "\n";
echo $text(...$call->children['expr']->scalarSpans['name']), ' ', json_encode(isset($call->scalarSpans)), "\n";
foreach (['bytes', 'characters', 'utf-16'] as $unit) {
    echo json_encode(phast\get_positions($code, [0, $call->start], $unit)), "\n";
}
foreach ([fn () => phast\get_positions($code, [99]), fn () => phast\get_positions($code, [], 'words')] as $wrong) {
    try {
        $wrong();
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
echo implode(' ', array_keys((array) ast\parse_code($code, 120))), "\n";
--EXPECT--
f($a, 12) '😀' 12
f false
[[1,1],[2,9]]
[[1,1],[2,6]]
[[1,1],[2,7]]
Each offset must be an int from 0 to the length of the code
The unit must be 'bytes', 'characters' or 'utf-16'
kind flags lineno children
