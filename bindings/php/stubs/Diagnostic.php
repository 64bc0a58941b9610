<?php

namespace phast;

/** One error or warning that `check()` found. */
class Diagnostic
{
    /** @var string Its kind, such as "duplicate-method" */
    public $code;

    /** @var 'ParseError'|'CompileError'|'Warning'|'Deprecated'|'Notice' */
    public $severity;

    /** @var string In PHP's words */
    public $message;

    /** @var int */
    public $line;

    /** @var int The offset of the first byte at fault */
    public $start;

    /** @var int The offset just past the last */
    public $end;
}
