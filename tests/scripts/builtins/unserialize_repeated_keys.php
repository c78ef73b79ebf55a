<?php
// The number of a value names its place, so it comes to mean the value that replaces it.
set_error_handler(function ($level, $message) { echo "$message\n"; });
$texts = [
    'a:3:{i:0;i:1;i:0;i:2;i:1;R:2;}',
    'a:4:{i:0;i:1;i:0;i:2;i:0;i:3;i:1;R:3;}',
    'a:4:{i:0;i:1;i:1;R:2;i:0;i:7;i:2;R:2;}',
    'a:4:{i:0;i:1;i:1;i:2;i:0;R:3;i:2;R:2;}',
    'a:3:{i:0;a:1:{i:0;i:4;}i:0;i:7;i:2;R:3;}',
    'a:3:{i:0;O:8:"stdClass":0:{}i:0;O:8:"stdClass":1:{s:1:"a";i:1;}i:1;r:2;}',
    'a:3:{i:0;O:8:"stdClass":0:{}i:0;i:5;i:1;r:2;}',
    'O:8:"stdClass":3:{s:1:"a";i:1;s:1:"a";i:2;s:1:"b";R:2;}',
    'a:2:{i:0;i:1;i:0;R:2;}',
    'a:2:{i:0;i:1;i:0;a:1:{i:0;R:2;}}',
];
foreach ($texts as $text) echo serialize(unserialize($text)), "\n";
