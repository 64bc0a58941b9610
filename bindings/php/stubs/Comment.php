<?php

namespace phast;

/** One comment from `get_comments()`, with the node that it belongs to. */
class Comment
{
    /** @var 'line'|'block'|'doc' */
    public $kind;

    /** @var string */
    public $text;

    /** @var int */
    public $line;

    /** @var int The offset of the first byte */
    public $start;

    /** @var int The offset just past the last */
    public $end;

    /** @var 'before'|'after'|'inside' Where it stands, seen from its node */
    public $placement;

    /** @var int */
    public $nodeKind;

    /** @var int */
    public $nodeStart;

    /** @var int */
    public $nodeEnd;
}
