<?php
class Walker extends RecursiveIteratorIterator { function __construct() {} }
foreach (['beginIteration', 'endIteration', 'beginChildren', 'endChildren', 'nextElement'] as $hook) {
    try {
        (new Walker)->$hook();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
