<?php
declare(ticks=1);
declare(ticks=2) { tick(); }
if ($a) one(); elseif ($b); else if ($c) { two(); { three(); } } else {}
if ($a):
    one();
elseif ($b):
else:
    two();
endif;
while ($a) continue;
while ($a): break 1; endwhile;
do
    ;
while (
    $a
);
for ($i = 0, $j = 1; $i < 3, $j; $i++) {}
for (;;): endfor;
foreach ($rows as $key => &$row);
foreach ($rows as [$x, 'y' => list(, $z)]): endforeach;
switch ($a) {; case 1: case 2; one(); default: }
switch ($a): endswitch;
try { one(); } catch (A | B $error) {} catch (C $other) { throw $other; } finally { two(); }
start:
goto start;
global $a, $$b;
static $c, $d = 1;
unset($a, $b[0],);
return;
