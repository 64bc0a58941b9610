<?php
#[A] const B = 1;
(void) f();
for ((void) f(), 1; (void) g(), true;);
$a |> f(...) |> (fn ($b) => $b);
[clone($a, ['b' => 1]), clone($a), clone(...), clone(object: $a)];
class A { function __construct(final public $b) {} }
