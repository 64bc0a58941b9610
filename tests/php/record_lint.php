<?php

// Records what `php -l` says of tests/check/cases.txt. Name a PHP for each verified release, oldest first:
//     php tests/php/record_lint.php php7.0 … php8.5 > tests/check/cases.jsonl

declare(strict_types=1);

/** @param list<string> $arguments */
function output(string $binary, array $arguments): string
{
    return (string) shell_exec(implode(' ', array_map('escapeshellarg', [$binary, '-n', ...$arguments])));
}

$releases = [];
foreach (array_slice($argv, 1) as $binary) {
    $releases[output($binary, ['-r', 'echo PHP_MAJOR_VERSION, ".", PHP_MINOR_VERSION;'])] = $binary;
}
$lines = preg_grep('/^[a-z]/', file(__DIR__ . '/../check/cases.txt', FILE_IGNORE_NEW_LINES));
$path = (string) tempnam(sys_get_temp_dir(), 'lint');
$settings = ['-ddisplay_errors=1', '-derror_reporting=-1', '-dlog_errors=0', '-dfatal_error_backtraces=0'];
foreach ($lines as $line) {
    foreach (['$1', '$2'] as $side) {
        $program = preg_replace('/‹(.*?)¦(.*?)›/u', $side, explode(' ', $line, 2)[1]);
        $source = '<?php ' . str_replace('↵', "\n", $program);
        file_put_contents($path, $source);
        // An answer holds until the next release that has another.
        $answers = [];
        foreach ($releases as $release => $binary) {
            $text = output($binary, [...$settings, '-l', $path]);
            $text = strtr($text, [" in $path on line " => ' on line ', $path => 'a.php']);
            $messages = array_values(preg_grep('/ on line \d+$/', explode("\n", $text)));
            if ($messages !== end($answers)) {
                $answers[$release] = $messages;
            }
        }
        echo json_encode(['source' => $source, 'since' => $answers], JSON_UNESCAPED_SLASHES), "\n";
    }
}
unlink($path);
