<?php
// Lists the signatures of PHP's functions and methods as declarations, for reflection. Run it with PHP 8.5:
//
//     php -n vm/stdlib/tools/list_signatures.php > vm/stdlib/src/reflection/signatures.txt

const EXTENSIONS = [
    'Core', 'ctype', 'date', 'filter', 'hash', 'iconv', 'json', 'mbstring', 'pcre', 'posix', 'random', 'Reflection', 'SPL',
    'standard', 'tokenizer',
];

function declared(ReflectionParameter $parameter): string
{
    $text = preg_replace('/^.*?> | \]$/', '', (string) $parameter);
    return str_replace('<default>', 'UNKNOWN', $text);
}

function show(string $name, ReflectionFunctionAbstract $function): void
{
    $result = match (true) {
        $function->hasReturnType() => ": {$function->getReturnType()}",
        $function->hasTentativeReturnType() => ": {$function->getTentativeReturnType()} tentative",
        default => '',
    };
    $parameters = implode(', ', array_map(declared(...), $function->getParameters()));
    echo $name, "($parameters)$result", $function->isDeprecated() ? ' deprecated' : '', "\n";
}

foreach (EXTENSIONS as $name) {
    $extension = new ReflectionExtension($name);
    foreach ($extension->getFunctions() as $function_name => $function) {
        show($function_name, $function);
    }
    // A method is listed only if it has something that its class's declaration cannot say.
    foreach ($extension->getClasses() as $class) {
        foreach ($class->getMethods() as $method) {
            $has_default = $method->getNumberOfParameters() > $method->getNumberOfRequiredParameters();
            if ($method->class === $class->name && ($has_default || $method->hasTentativeReturnType())) {
                show("$class->name::$method->name", $method);
            }
        }
    }
}

// A PHP that is built without Oniguruma lacks these.
if (!function_exists('mb_ereg')) {
    echo <<<'TEXT'
    mb_regex_encoding(?string $encoding = null): string|bool
    mb_ereg(string $pattern, string $string, &$matches = null): bool
    mb_eregi(string $pattern, string $string, &$matches = null): bool
    mb_ereg_replace(string $pattern, string $replacement, string $string, ?string $options = null): string|false|null
    mb_eregi_replace(string $pattern, string $replacement, string $string, ?string $options = null): string|false|null
    mb_ereg_replace_callback(string $pattern, callable $callback, string $string, ?string $options = null): string|false|null
    mb_split(string $pattern, string $string, int $limit = -1): array|false
    mb_ereg_match(string $pattern, string $string, ?string $options = null): bool
    mb_ereg_search(?string $pattern = null, ?string $options = null): bool
    mb_ereg_search_pos(?string $pattern = null, ?string $options = null): array|false
    mb_ereg_search_regs(?string $pattern = null, ?string $options = null): array|false
    mb_ereg_search_init(string $string, ?string $pattern = null, ?string $options = null): bool
    mb_ereg_search_getregs(): array|false
    mb_ereg_search_getpos(): int
    mb_ereg_search_setpos(int $offset): bool
    mb_regex_set_options(?string $options = null): string

    TEXT;
}
