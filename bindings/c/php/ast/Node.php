<?php

declare(strict_types=1);

namespace ast;

/** A node of the tree, as php-ast has it. Declarations also get the property `endLineno`. */
#[\AllowDynamicProperties]
class Node
{
    /** @var ?int One of the constants `ast\AST_*` */
    public $kind;

    /** @var ?int Constants from `ast\flags` */
    public $flags;

    /** @var ?int */
    public $lineno;

    /** @var ?array<int|string, Node|int|float|string|null> */
    public $children;

    /** @param ?array<int|string, Node|int|float|string|null> $children */
    public function __construct(?int $kind = null, ?int $flags = null, ?array $children = null, ?int $lineno = null)
    {
        $this->kind = $kind ?? $this->kind;
        $this->flags = $flags ?? $this->flags;
        $this->children = $children ?? $this->children;
        $this->lineno = $lineno ?? $this->lineno;
    }
}
