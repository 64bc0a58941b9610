<?php

class A
{
    private static $b = [__DIR__, 1.0, "\xff"];
    protected const C = 1e999;

    public function d(int &$e): ?bool
    {
        exit(A::class);
    }
}
