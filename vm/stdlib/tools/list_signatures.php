<?php
// Lists what Reflection says of the builtins. PHP 8.5's list is the oracle that a test holds minivm's to:
//
//     php -n vm/stdlib/tools/list_signatures.php > vm/stdlib/tools/signatures.txt

const EXTENSIONS = [
    'Core', 'ctype', 'date', 'filter', 'hash', 'iconv', 'json', 'mbstring', 'pcre', 'posix', 'random', 'Reflection', 'SPL',
    'standard', 'tokenizer', 'dom', 'libxml', 'openssl', 'pcntl', 'Phar', 'SimpleXML', 'xml', 'xmlreader', 'xmlwriter', 'zip', 'zlib',
    'bcmath', 'gmp', 'PDO', 'pdo_sqlite', 'sqlite3',
];

function attributes(Reflector $subject): string
{
    $describe = fn(ReflectionAttribute $own): string => " #[{$own->getName()}(" . implode(', ', $own->getArguments()) . ')]';
    return implode(array_map($describe, $subject->getAttributes()));
}

function modifiers(int $modifiers): string
{
    return implode(array_map(fn(string $name): string => " $name", Reflection::getModifierNames($modifiers)));
}

function signature(ReflectionFunctionAbstract $function): string
{
    $result = match (true) {
        $function->hasReturnType() => ": {$function->getReturnType()}",
        $function->hasTentativeReturnType() => ": {$function->getTentativeReturnType()} tentative",
        default => '',
    };
    $describe = fn(ReflectionParameter $own): string => preg_replace('/^.*?> | \]$/', '', "$own") . attributes($own);
    $parameters = array_map($describe, $function->getParameters());
    return '(' . implode(', ', $parameters) . ")$result" . attributes($function);
}

function show_class(string $extension, ReflectionClass $class): void
{
    $parent = $class->getParentClass() ? " extends {$class->getParentClass()->name}" : '';
    $interfaces = $class->getInterfaceNames() ? ' implements ' . implode(', ', $class->getInterfaceNames()) : '';
    echo "$extension: $class->name", modifiers($class->getModifiers()), "$parent$interfaces\n";
    $is_own = fn(Reflector $member): bool => $member->class === $class->name;
    foreach (array_filter($class->getReflectionConstants(), $is_own) as $constant) {
        $value = $constant->isEnumCase() ? 'case' : json_encode(@$constant->getValue());
        echo "$extension: $class->name::$constant->name = $value", attributes($constant), "\n";
    }
    foreach (array_filter($class->getMethods(), $is_own) as $method) {
        echo "$extension: $class->name::$method->name", signature($method), modifiers($method->getModifiers()), "\n";
    }
}

foreach (EXTENSIONS as $name) {
    $extension = new ReflectionExtension($name);
    foreach ($extension->getFunctions() as $function_name => $function) {
        echo "$name: $function_name", signature($function), "\n";
    }
    foreach ($extension->getClasses() as $class) {
        show_class($name, $class);
    }
    foreach (array_keys($extension->getConstants()) as $constant) {
        echo "$name: $constant constant\n";
    }
}

// A PHP that is built without Oniguruma lacks these.
if (!function_exists('mb_ereg')) {
    echo <<<'TEXT'
    mbstring: mb_regex_encoding(?string $encoding = null): string|bool
    mbstring: mb_ereg(string $pattern, string $string, &$matches = null): bool
    mbstring: mb_eregi(string $pattern, string $string, &$matches = null): bool
    mbstring: mb_ereg_replace(string $pattern, string $replacement, string $string, ?string $options = null): string|false|null
    mbstring: mb_eregi_replace(string $pattern, string $replacement, string $string, ?string $options = null): string|false|null
    mbstring: mb_ereg_replace_callback(string $pattern, callable $callback, string $string, ?string $options = null): string|false|null
    mbstring: mb_split(string $pattern, string $string, int $limit = -1): array|false
    mbstring: mb_ereg_match(string $pattern, string $string, ?string $options = null): bool
    mbstring: mb_ereg_search(?string $pattern = null, ?string $options = null): bool
    mbstring: mb_ereg_search_pos(?string $pattern = null, ?string $options = null): array|false
    mbstring: mb_ereg_search_regs(?string $pattern = null, ?string $options = null): array|false
    mbstring: mb_ereg_search_init(string $string, ?string $pattern = null, ?string $options = null): bool
    mbstring: mb_ereg_search_getregs(): array|false
    mbstring: mb_ereg_search_getpos(): int
    mbstring: mb_ereg_search_setpos(int $offset): bool
    mbstring: mb_regex_set_options(?string $options = null): string

    TEXT;
}
