<?php

declare(strict_types=1);

namespace ast;

/** Describes a kind of node, as php-ast has it. */
class Metadata
{
    /** @var int */
    public $kind;

    /** @var string Such as `AST_CALL` */
    public $name;

    /** @var list<string> The full names of the constants for its flags */
    public $flags;

    /** @var bool Whether several flags can be set at once */
    public $flagsCombinable;
}
