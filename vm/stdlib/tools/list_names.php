<?php
// Lists what PHP has, by extension. Run it with PHP 8.5, built with every extension that it should know of:
//
//     php -n vm/stdlib/tools/list_names.php > vm/stdlib/src/core/php_names.txt

// For these the list has methods too, so that the page on the library can count them.
const WITH_METHODS = ['Core', 'date', 'hash', 'json', 'random', 'Reflection', 'SPL', 'standard', 'tokenizer'];

foreach (get_loaded_extensions() as $name) {
    $extension = new ReflectionExtension($name);
    echo "extension $name\n";
    foreach (array_chunk(array_keys($extension->getFunctions()), 8) as $functions) {
        echo 'function ', implode(' ', $functions), "\n";
    }
    foreach (array_chunk(array_keys($extension->getConstants()), 8) as $constants) {
        echo 'constant ', implode(' ', $constants), "\n";
    }
    foreach ($extension->getClasses() as $class_name => $class) {
        $is_listed = fn($method) => $method->class === $class_name && !$method->isPrivate();
        $methods = in_array($name, WITH_METHODS) ? array_filter($class->getMethods(), $is_listed) : [];
        echo implode(' ', ['class', $class_name, ...array_column($methods, 'name')]), "\n";
    }
}
