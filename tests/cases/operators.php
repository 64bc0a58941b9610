<?php
$a = $b += $c -= $d *= $e /= $f .= $g %= $h **= $i &= $j |= $k ^= $l <<= $m >>= 1;
$a = &$b;
$a or $b xor $c and $d || $e && $f | $g ^ $h & $i == $j < $k << $l + $m * $n ** -$o;
[$a != $b, $a <> $b, $a === $b, $a !== $b, $a <= $b, $a > $b, $a >= $b, $a <=> $b, $a ?? $b ?? $c];
'sum: ' . $a + $b;
!$a instanceof B;
[+$a, ~$a, @$a, ++$a, --$a, $a++, $a--, $a - $b / $c % $d >> $e];
($a ? $b : $c) ?: $d;
[(int) $a, (float) $a, (string) $a, (array) $a, (object) $a, (bool) $a, (unset) $a];
print isset($a, $b) && empty($c);
[include 'a', include_once 'b', require 'c', require_once 'd', eval('e')];
clone $a;
exit;
die(
    1
);
'a' . 1 . 2.50 .
    'b';
