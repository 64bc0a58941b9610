<?php
readonly class A
{
    const ?int B = 1;
    private(set) (A&B)|null $c = null { final &get => __PROPERTY__; #[A] set(int $value) {} }
    abstract public $d { get; }
    function __construct(protected(set) true $e { get => 1; }) {}
}
[new A()->b(), new readonly class {}, A::{$b}, readonly(), exit(status: 1)];
