--TEST--
parse_file goes through PHP's streams
--FILE--
<?php
class Failing {
    public $context;
    function stream_open() { return true; }
    function stream_stat() { return false; }
    function stream_eof() { return true; }
    function stream_read() { throw new DomainException('unreadable'); }
}
stream_wrapper_register('failing', Failing::class);
echo ast\parse_file('data:text/plain,<?php 7;', 120)->children[0], "\n";
echo count(ast\parse_file('php://memory', 120)->children), "\n";
ini_set('open_basedir', __DIR__);
foreach (['failing://', __DIR__ . '/missing', __DIR__ . '/../../util.php'] as $path) {
    try {
        ast\parse_file($path, 120);
    } catch (Exception $error) {
        echo $error::class, ' ', preg_match('/unreadable|No such file|open_basedir/', $error->getMessage(), $m) ? $m[0] : '', "\n";
    }
}
--EXPECTF--
7
0
DomainException unreadable
RuntimeException No such file
RuntimeException open_basedir
