<?php

$a = ($a + $b) % 97;
return $c;
