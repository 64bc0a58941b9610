<?php

namespace phast;

/** What a name or a declaration stands for, from `get_names()`. */
class Name
{
    /** @var 'class'|'function'|'constant' */
    public $symbol;

    /** @var string Without a leading backslash */
    public $full;

    /** @var ?string The global name that PHP tries if nothing is called `full` */
    public $fallback;

    /** @var int */
    public $line;

    /** @var int The offset of the first byte */
    public $start;

    /** @var int The offset just past the last */
    public $end;
}
