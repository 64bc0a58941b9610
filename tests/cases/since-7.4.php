<?php
class A { public ?int $a = 1_000; }
$f = fn &(int $a): int => yield $a;
$a ??= [...$b];
