<?php
set_error_handler(fn($level, $message) => throw new Exception($message));
function writes() {
    [$plain, $list] = [1, []];
    try { $plain = $missing; } catch (Exception) {}
    try { $list[] = $missing; } catch (Exception) {}
    try { $up++; } catch (Exception) {}
    echo json_encode(get_defined_vars()), "\n";
}
writes();

class Meddler {
    function __toString() {
        $GLOBALS['text'] = 5;
        return 'tail';
    }
}
$text = str_repeat('-', 3);
$text .= new Meddler;
var_dump($text);
