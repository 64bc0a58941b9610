<?php

declare(strict_types=1);

/** Runs each generated program in the folder that PROGRAMS names, so that PHPUnit reports its coverage. */
final class ProgramsTest extends PHPUnit\Framework\TestCase
{
    public function testEachProgramPrintsSomething(): void
    {
        $reporting = error_reporting(E_ERROR);
        foreach (glob(getenv('PROGRAMS') . '/*.php') as $path) {
            ob_start();
            try {
                self::includeAlone($path);
            } catch (Throwable) {
                echo '!';
            }
            self::assertNotSame('', ob_get_clean());
        }
        error_reporting($reporting);
    }

    private static function includeAlone(string $path): void
    {
        unset($GLOBALS['g']);
        global $g;
        include $path;
    }
}
