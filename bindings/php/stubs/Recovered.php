<?php

namespace phast;

/** What `parse_tolerant()` gives. */
class Recovered
{
    /** @var \ast\Node The tree of the repaired code */
    public $ast;

    /** @var list<RepairedError> PHP's own error, then the others in the order of the source */
    public $errors;
}
