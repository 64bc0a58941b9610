<?php

// One request of a server. It prints its process and a digest of all results, which must be the same each time.

declare(strict_types=1);

$calls = str_repeat('g($a, "b" . 1.5, []); // c' . "\n", (int) ($_GET['calls'] ?? 100));
$code = "<?php class A { function f(\$a) { $calls } }";
$results = [];
foreach (['7.4', '8.5'] as $release) {
    ini_set('phast.release', $release);
    $tree = ast\parse_code($code, 120);
    $results[] = [$tree, phast\print_file($tree, 120), phast\check($code), phast\get_flow($code), ast\get_metadata()];
    $results[] = [phast\parse_tolerant("$code }", 90), phast\rewrite($code, 'g($A, ...$_)', 'h($A)')];
}
echo 'process ' . getmypid() . ' ' . md5(serialize($results)) . "\n";
