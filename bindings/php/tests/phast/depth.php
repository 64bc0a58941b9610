<?php
function probe(): void {
    foreach (['. 1', '->b()'] as $link) {
        $chain = fn (int $links) => ast\parse_code('<?php $a' . str_repeat(" $link ", $links) . ';', 120);
        try {
            $chain(100000);
        } catch (RuntimeException $error) {
            echo $error->getMessage(), "\n";
            $chain(sscanf($error->getMessage(), 'The tree is over the depth limit of %d')[0] - 3);
        }
    }
}
probe();
(new Fiber(probe(...)))->start();
$branches = ast\parse_code('<?php if (0);' . str_repeat('elseif (1);', 100000), 120)->children[0];
$entries = ast\parse_code('<?php [' . str_repeat('1,', 500000) . '];', 120)->children[0];
$line = ast\parse_code('<?php "' . str_repeat('a', 50000000) . '";', 120)->children[0];
echo count($branches->children), ' ', count($entries->children), ' ', strlen($line), "\n";
