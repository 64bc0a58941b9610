<?php

// Replaces `strpos() !== false`, and reports where request data reaches a shell: php modernise.php FILE...

declare(strict_types=1);

const REQUEST = ['_GET', '_POST'];
const SHELLS = ['exec', 'passthru', 'shell_exec', 'system'];
const ESCAPERS = ['escapeshellarg', 'intval'];

/**
 * Follows each value that comes from `$_GET` or `$_POST` to its uses.
 *
 * @param array<string, mixed> $function
 * @return iterable<array<string, mixed>>
 */
function injections(array $function): iterable
{
    $inBlocks = fn (string $key): array => array_merge(...array_column($function['blocks'], $key));
    $unseen = array_column([...$inBlocks('phis'), ...$inBlocks('operations')], null, 'id');
    $uses = array_column($function['values'], 'uses', 'id');
    $readsRequest = fn (array $it): array => array_intersect(array_column($it['operands'], 'bound'), REQUEST);
    for ($pending = array_keys(array_filter($unseen, $readsRequest)); $pending !== [];) {
        $operation = $unseen[array_pop($pending)] ?? null;
        if ($operation === null) {
            continue;
        }
        $isCall = in_array($operation['op'], ['Expr_FuncCall', 'Expr_NsFuncCall'], true);
        $callee = $isCall ? strtolower(array_column($operation['operands'], 'literal', 'role')['name'] ?? '') : '';
        unset($unseen[$operation['id']]);
        if (in_array($callee, SHELLS, true)) {
            yield $operation;
        }
        foreach ($operation['operands'] as $operand) {
            $isEscaped = $operand['role'] === 'result' && in_array($callee, ESCAPERS, true);
            if ($operand['access'] === 'define' && isset($operand['value']) && !$isEscaped) {
                array_push($pending, ...$uses[$operand['value']]);
            }
        }
    }
}

foreach (array_slice($argv, 1) as $path) {
    $code = file_get_contents($path);
    foreach (phast\get_flow($code) as $function) {
        foreach (injections($function) as ['line' => $line, 'start' => $start, 'end' => $end]) {
            echo "$path:$line: request data reaches ", substr($code, $start, $end - $start), "\n";
        }
    }
    $modern = phast\rewrite($code, 'strpos($A, $B) !== false', 'str_contains($A, $B)');
    if ($modern !== $code) {
        file_put_contents($path, $modern);
    }
}
