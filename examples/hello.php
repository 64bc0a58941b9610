<?php

/** Greets someone. */
function greet(string $name = 'world'): void
{
    echo "Hello, $name!\n";
}
