<?php
// Lists the signatures of PHP's functions as declarations, for reflection. Run it with PHP 8.5:
//
//     php -n vm/stdlib/tools/list_signatures.php > vm/stdlib/src/reflection/signatures.txt

const EXTENSIONS = [
    'Core', 'ctype', 'date', 'filter', 'hash', 'iconv', 'json', 'mbstring', 'pcre', 'posix', 'random', 'SPL', 'standard',
    'tokenizer',
];

function declared(ReflectionParameter $parameter): string
{
    $text = preg_replace('/^.*?> | \]$/', '', (string) $parameter);
    return str_replace('<default>', 'UNKNOWN', $text);
}

foreach (EXTENSIONS as $extension) {
    foreach (new ReflectionExtension($extension)->getFunctions() as $name => $function) {
        $result = $function->hasReturnType() ? ": {$function->getReturnType()}" : '';
        $parameters = implode(', ', array_map(declared(...), $function->getParameters()));
        echo $name, "($parameters)$result", $function->isDeprecated() ? ' deprecated' : '', "\n";
    }
}
