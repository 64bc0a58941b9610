<?php

namespace phast;

/** One error that `parse_tolerant()` found. */
class RepairedError
{
    /** @var 'ParseError'|'CompileError' */
    public $class;

    /** @var string In PHP's words */
    public $message;

    /** @var int */
    public $line;

    /** @var int The offset of the first byte at fault */
    public $start;

    /** @var int The offset just past the last */
    public $end;

    /** @var string Such as "insert `;`" */
    public $repair;

    /** @var string The kind of error, such as "unexpected-token" */
    public $code;
}
