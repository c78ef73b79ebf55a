<?php
// The lists of declared names stay right when they are asked for while a class waits for its ancestors.
function show(string $when): void
{
    $own = fn (array $names): string => implode(' ', preg_grep('/^my/i', $names));
    echo "$when: ", $own(get_declared_classes()), ' | ', $own(get_declared_interfaces()), ' | ', $own(get_declared_traits()), "\n";
}
spl_autoload_register(function (string $name): void {
    match ($name) {
        'MyParent' => eval('class MyParent implements MyFace {}'),
        'MyFace' => eval('interface MyFace {}'),
        default => eval('trait MyTrait {}'),
    };
    show("after $name");
});

show('at first');
$before = get_declared_classes();
eval('class MyChild extends MyParent {}');
show('linked');
try {
    eval('class MyOrphan extends MyMissing {}');
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
eval('enum MyEnum {}');
class_alias('MyFace', 'MyAlias');
$changed = get_declared_classes();
$changed[] = 'MyInvention';
show('at last');
echo count(get_declared_classes()) - count($before), "\n";
