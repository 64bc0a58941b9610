<?php
/** Outer. */
function &outer(int $a, ?A $b = null, array &$c, callable ...$d): iterable
{
    function inner(): void {}
    $x = yield;
    yield $a => $b;
    yield from $c;
}

/** Lost at the brace. */ {}
$f = /** Closure. */ static function ($a) use ($b, &$c): ?object {
    return $a;
};
