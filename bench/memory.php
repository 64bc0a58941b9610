<?php

// Parses a folder, and prints the peak bytes of PHP's heap and of the process: php memory.php free|keep FOLDER

declare(strict_types=1);

$trees = [];
$folder = new RecursiveDirectoryIterator($argv[2], FilesystemIterator::SKIP_DOTS);
foreach (new RecursiveIteratorIterator($folder) as $file) {
    try {
        $trees[] = @ast\parse_file((string) $file, 90);
    } catch (CompileError) {
        continue;
    }
    if ($argv[1] === 'free') {
        $trees = [];
    }
}
// getrusage() would count the parent's memory from before exec.
preg_match('/VmHWM:\s*(\d+)/', (string) file_get_contents('/proc/self/status'), $peak);
echo memory_get_peak_usage(), ' ', 1024 * (int) $peak[1];
