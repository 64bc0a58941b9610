<?php
(new Fiber(function (): void {
    ini_set('fiber.stack_size', '64M');
    $chain = '<?php $a' . str_repeat(' . f()', 20000) . ';';
    try {
        ast\parse_code($chain, 120);
    } catch (RuntimeException $error) {
        var_dump(sscanf($error->getMessage(), 'The tree is over the depth limit of %d')[0] <= 1024);
    }
    echo count(phast\check($chain)->errors), ' ', count(phast\get_flow($chain)), ' ', count(phast\find($chain, 'f()')), ' ',
        substr_count(phast\rewrite($chain, 'f()', 'g()'), 'g()'), ' ', substr_count(phast\format_code($chain), 'f()'), "\n";
}))->start();
var_dump(extension_loaded('phast'));
