<?php
if ($a) exit(fn (?int $b) => 0.1);
class A { public $b = A::class; }
