<?php

use A\{B, function c};

/** one */
const D = 0.30000000000000004;

class E
{
    /** two */
    const F = [0.1 => array(9223372036854775808)];

    public function g(): void
    {
        try {
            list($h, , list($i)) = yield 1
                => 2;
        } catch (J $k) {
        }
    }
}
