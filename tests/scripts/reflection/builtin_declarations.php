<?php
const OWN = 1;
$groups = get_defined_constants(true);
foreach (['E_ALL', 'TRUE', 'DATE_ATOM', 'JSON_HEX_TAG', 'PREG_SET_ORDER', 'SORT_ASC', 'T_ECHO', 'OWN'] as $name) {
    $group = array_find_key($groups, fn($constants) => array_key_exists($name, $constants));
    echo "$name: $group ", var_export(new ReflectionConstant($name)->getExtensionName(), true), "\n";
}
echo array_key_first($groups), ' ', array_key_last($groups), ' ', array_key_first(get_defined_constants()), "\n";
var_dump(new ReflectionExtension('json')->getConstants() === $groups['json']);
var_dump(new ReflectionExtension('date')->getINIEntries()['date.timezone'], new ReflectionExtension('SPL')->getDependencies());
echo new ReflectionConstant('FILE_TEXT'), new ReflectionConstant('true');

foreach (['ArrayObject::count', 'SplFixedArray::getIterator', 'DateTime::getMicrosecond', 'Exception::__toString'] as $name) {
    echo "$name: ", ReflectionMethod::createFromMethodName($name)->hasTentativeReturnType() ? 'tentative' : 'firm', "\n";
}

$defaults = [
    ['mkdir', 1], ['fputcsv', 2], ['fputcsv', 3], [['ArrayObject', '__construct'], 2], [['DatePeriod', '__construct'], 1],
    [['SplTempFileObject', '__construct'], 0], [['MultipleIterator', '__construct'], 0],
];
foreach ($defaults as [$function, $position]) echo new ReflectionParameter($function, $position), "\n";

/** Not that of __invoke. */
$closure = fn($number = 1) => $number * 2;
$bare = new ReflectionClass('Closure')->getMethod('__invoke');
echo new ReflectionMethod($closure, '__invoke'), $bare->getNumberOfParameters(), ' ', $bare->invoke($closure, 4), "\n";

// A container that injects dependencies must not try to make a closure.
var_dump(new ReflectionClass('Closure')->isInstantiable(), new ReflectionClass('InternalIterator')->isInstantiable());

// A return type that is not tentative binds an heir.
set_error_handler(function ($level, $message) { echo "$message\n"; });
eval('class Lax extends SplFixedArray { function count() {} }');
register_shutdown_function(function () { echo error_get_last()['message'], "\n"; exit(0); });
ini_set('display_errors', 0);
eval('class Refused extends SplFixedArray { function getIterator() {} }');
