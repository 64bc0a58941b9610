<?php

// Prints what real PHP gives for some files, in one of phast's formats. It runs on PHP 7.0 and later.
// Usage: php print.php var-dump|serialize AST_VERSION FILE...

declare(strict_types=1);

list(, $format, $version) = $argv;
foreach (array_slice($argv, 3) as $file) {
    if ($format === 'serialize') {
        echo serialize(ast\parse_file($file, (int) $version)), "\n";
    } else {
        var_dump(ast\parse_file($file, (int) $version));
    }
}
