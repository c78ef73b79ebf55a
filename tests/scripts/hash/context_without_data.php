<?php
foreach (['O:11:"HashContext":0:{}', 'O:11:"HashContext":1:{i:0;s:3:"md5";}'] as $text) {
    try {
        unserialize($text);
    } catch (Exception $refusal) {
        echo $refusal->getMessage(), "\n";
    }
}
