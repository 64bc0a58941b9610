--TEST--
Folding follows precision as PHP's own does, and an empty children array is as new
--FILE--
<?php
ini_set('phast.release', '8.2');
foreach ([-1, 0, 1, 3, 14, 17, 30, 60] as $precision) {
    ini_set('precision', $precision);
    foreach (['0.1', '1.2345678901234567', '1500.0', '1e15', '1e25', '0.00001234', '2.5'] as $float) {
        $folded = ast\parse_code("<?php $float . '';", 90)->children[0];
        echo $folded === (string) (float) $float ? '' : "$precision: $float gave $folded\n";
    }
}
foreach ([1, 2] as $_) {
    $root = ast\parse_code('', 90);
    $root->children[-5] = 'a';
    $root->children[] = 'b';
    echo json_encode($root->children), "\n";
}
--EXPECT--
{"-5":"a","-4":"b"}
{"-5":"a","-4":"b"}
