<?php

namespace phast;

/** A match from `find()`, or a capture in one. */
class Found
{
    /** @var ?int Null for a scalar, and for several statements */
    public $kind;

    /** @var string */
    public $text;

    /** @var int */
    public $line;

    /** @var int The offset of the first byte */
    public $start;

    /** @var int The offset just past the last */
    public $end;

    /** @var array<string, Found|list<?Found>|null> By name, without the `$`. Null is a part that is left out */
    public $captures;
}
