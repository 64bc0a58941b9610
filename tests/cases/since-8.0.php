<?php
#[A, B(1)] #[C]
function f(#[D] int|string $a, mixed $b,): static {}
class A
{
    #[E] const B = 1;
    #[F] public $c;
    public function __construct(/** Promoted. */ private int $d = 1) {}
}
$a?->b?->c(name: 1, array: 2);
"$a?->b";
match ($a) { 1, 2, => 'low', default => throw new E };
try {} catch (E) {}
[$a::class, new ('A' . $b), #[G] static fn () => 1, new #[H] class {}];
