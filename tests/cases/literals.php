<?php
[0, 017, 0x1F, 0b101, 9223372036854775807, 9223372036854775808, 0xFFFFFFFFFFFFFFFFF, 1.5, .5, 1., 1e3, 1e999];
['a\'b\\c\n', b'bytes', "\x41\101\u{e9}\$\q\"", `ls $dir`, ``];
"$a $a[0] $a[-1] $a[-0] $a[01] $a[b] $a[$b] $a->b {$a->b()} ${a} ${a[1]} ${$a} \{$a}";
<<<TEXT
    indented $a
      more\tlines

    {$b} TEXTS
    TEXT;
<<<'RAW'
	no $escapes\n
	RAW;
<<<EMPTY
EMPTY;
?>
<p><?= $a, $b ?>
</p><? short(); // ends here ?> text <?php
__halt_compiler(); any { bytes
