<?php

function greet(bool $isLoud): void
{
    $name = $_GET['name'] ?? 'you';
    $page = (int) $_GET['page'];
    echo $page, htmlspecialchars($name);
    try {
        $parts['name'] = $isLoud ? strtoupper($name) : 'quiet';
        $name = 'safe';
        echo $name;
    } finally {
        echo "Hello, {$parts['name']}";
    }
}
