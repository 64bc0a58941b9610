<?php

namespace phast;

/** One token from `get_tokens()`. */
class Token
{
    /** @var string Such as "T_ECHO" or ";" */
    public $name;

    /** @var string */
    public $text;

    /** @var int */
    public $line;

    /** @var int The offset of the first byte */
    public $start;

    /** @var int The offset just past the last */
    public $end;
}
