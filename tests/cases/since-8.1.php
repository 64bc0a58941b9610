<?php
enum Suit: string implements HasColour { /** Hearts. */ #[A] case Hearts = 'h'; case Spades; }
class A { final const B = 0o17; public readonly A&B $c; function f(A &$d, readonly int $e): never {} }
[f(...), $a->f(...), A::f(...)];
