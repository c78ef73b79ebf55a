<?php
// The number in an anonymous class's name counts all classes so far that were not declared before their script ran.
function number(object $object) { return strrchr($object::class, '$'); }

class Early {}
class EarlyHeir extends Early {}
interface Contract {}
echo number(new class {}), "\n";

class Implementing implements Contract {}
class Premature extends Later {}
class Later {}
echo number(new class {}), "\n";

$declarations = [
    'class A extends Early {}', 'trait B {}', 'class C { use B; }', 'enum D {}', 'interface E extends Contract {}',
    'class F { function __toString() { return ""; } }', 'if (false) { class G {} }', 'function h() { new class {}; }',
];
foreach ($declarations as $declaration) {
    echo $declaration, ' ', number(eval("$declaration return new class {};")), "\n";
}
