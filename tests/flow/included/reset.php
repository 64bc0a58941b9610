<?php

if ($d) {
    $b = 0;
    throw new LogicException();
}
echo 'i';
