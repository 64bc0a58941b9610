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

function shown(string $text, string $label): string
{
    echo $label;
    return "<b>$text</b>";
}

$id = $_GET['id'];
if (is_numeric($id)) {
    echo $id;
}
echo shown(label: 'safe', text: $id);
require __DIR__ . '/get_to_echo_footer.php';
