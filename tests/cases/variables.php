<?php
[$a[], $a[1][2], $a->b, $a->$b, $a->{'b'}, $a->class, $$a, ${'a'}, A::$b, $a::$$b, A::B, A::class];
[f(), $f(1, ...$rest), $a->f(), A::f(), A::$f(), $a::{'f'}(), A::new(), f()()];
(A::$b)::c();
[new A, new A(1), new $a->b['c'], new A::$b, new static];
[, $a, 'b' => &$c] = list($d, list($e)) = array(1, 2 => 3,);
(function () {})
    ();
