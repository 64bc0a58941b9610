<?php

// What a user of php-ast would write in place of `phast dump`.
// Usage: php command.php text|json|serialize FILE_OR_FOLDER

declare(strict_types=1);

[, $task, $path] = $argv;
if ($task === 'text') {
    require __DIR__ . '/../bindings/php/util.php';
}
$files = is_dir($path)
    ? new RecursiveIteratorIterator(new RecursiveDirectoryIterator($path, FilesystemIterator::SKIP_DOTS))
    : [$path];
$version = max(ast\get_supported_versions());
foreach ($files as $file) {
    $tree = ast\parse_file((string) $file, $version);
    echo match ($task) {
        'text' => ast_dump($tree),
        'json' => json_encode($tree, JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR, 100_000),
        'serialize' => serialize($tree),
        default => throw new InvalidArgumentException("unknown task $task"),
    };
}
