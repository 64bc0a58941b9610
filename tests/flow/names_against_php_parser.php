<?php

// Reads the output of `phast dump --format json --resolve-names`, and holds each file's names against
// those of PHP-Parser's NameResolver.

declare(strict_types=1);

use PhpParser\Node;

require 'PhpParser/autoload.php';

/** @param list<string> $names */
function collect(array $node, array &$names): void
{
    // php-ast makes names of the keywords `exit` and `clone`.
    if (isset($node['fullName']) && !in_array($node['fullName'], ['exit', 'clone'], true)) {
        $names[] = $node['fullName'] . (isset($node['fallback']) ? "|$node[fallback]" : '');
    }
    foreach ($node['children'] ?? [] as $child) {
        if (is_array($child)) {
            collect($child, $names);
        }
    }
}

final class Collector extends PhpParser\NodeVisitorAbstract
{
    /** @var list<string> */
    public array $names = [];

    public function enterNode(Node $node): ?int
    {
        if ($node instanceof Node\Stmt\Use_ || $node instanceof Node\Stmt\GroupUse) {
            return PhpParser\NodeTraverser::DONT_TRAVERSE_CHILDREN;
        }
        if ($node instanceof Node\Stmt\Namespace_) {
            $node->name = null;
        }
        // In php-ast the type `static` is no name, and a string before `::` or `(` is one.
        if (isset($node->returnType) && isStatic($node->returnType)) {
            $node->returnType = null;
        }
        if ($node instanceof Node\UnionType) {
            $node->types = array_filter($node->types, fn (Node $type): bool => !isStatic($type));
        }
        if ($node instanceof Node\NullableType && isStatic($node->type)) {
            return PhpParser\NodeTraverser::DONT_TRAVERSE_CHILDREN;
        }
        $string = $node->class ?? ($node instanceof Node\Expr\FuncCall ? $node->name : null);
        if ($string instanceof Node\Scalar\String_) {
            $this->names[] = ltrim($string->value, '\\');
        }
        if (isset($node->namespacedName)) {
            $this->names[] = (string) $node->namespacedName;
        }
        if ($node instanceof Node\Name) {
            // PHP's compiler fills in these three without a look at the namespace.
            $isLiteral = in_array($node->toLowerString(), ['true', 'false', 'null'], true);
            $first = $isLiteral ? null : $node->getAttribute('namespacedName');
            $this->names[] = $first === null ? (string) $node : "$first|$node";
        }
        return null;
    }
}

function isStatic(Node $type): bool
{
    return $type instanceof Node\Name && $type->toLowerString() === 'static';
}

function traverse(array $statements, PhpParser\NodeVisitor $visitor): array
{
    $traverser = new PhpParser\NodeTraverser();
    $traverser->addVisitor($visitor);
    return $traverser->traverse($statements);
}

$parser = (new PhpParser\ParserFactory())->create(PhpParser\ParserFactory::ONLY_PHP7);
$files = $total = $unread = $different = 0;
while (($line = fgets(STDIN)) !== false) {
    $record = json_decode($line, true, 100_000, JSON_THROW_ON_ERROR);
    try {
        $statements = $parser->parse((string) file_get_contents($record['file']));
        $statements = traverse($statements, new PhpParser\NodeVisitor\NameResolver());
    } catch (PhpParser\Error) {
        $unread++;
        continue;
    }
    traverse($statements, $theirs = new Collector());
    $ours = [];
    collect($record['ast'] ?? [], $ours);
    sort($ours, SORT_STRING);
    sort($theirs->names, SORT_STRING);
    $files++;
    $total += count($ours);
    if ($ours !== $theirs->names) {
        $different++;
        $only = fn (array $these, array $those): string => implode(' ', array_unique(array_diff($these, $those)));
        echo "$record[file]: only phast: {$only($ours, $theirs->names)}; ";
        echo "only PHP-Parser: {$only($theirs->names, $ours)}\n";
    }
}
echo "$total names in $files files; $different files differ; PHP-Parser cannot read $unread more\n";
exit($different === 0 && $total > 0 ? 0 : 1);
