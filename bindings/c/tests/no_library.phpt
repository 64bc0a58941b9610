--TEST--
Without the library, loading does no harm and the first call names the cause
--ENV--
PHAST_LIBRARY=/nowhere/libphast_c.so
--FILE--
<?php
require __DIR__ . '/../php/autoload.php';
try {
    ast\parse_code('', 120);
} catch (RuntimeException $error) {
    echo $error->getMessage();
}
--EXPECTF--
phast needs the FFI extension, and libphast_c.so installed or named by PHAST_LIBRARY: %s/nowhere/libphast_c.so%s
