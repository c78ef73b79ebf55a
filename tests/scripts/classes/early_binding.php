<?php
function known(): void {
    $names = ['Plain', 'Child', 'Early', 'Late', 'Printable', 'Sized', 'Mixer', 'Suit', 'Waits', 'Conditional'];
    echo implode(' ', array_filter($names, fn($name) => class_exists($name))), "\n";
}
known();
var_dump(interface_exists('Shape'), interface_exists('Solid'), trait_exists('Mixin'));

interface Shape {}
interface Solid extends Shape {}
trait Mixin {}
class Plain { function copy(): Plain { return $this; } }
class Child extends Plain {}
class Early extends Late {}
class Waits extends Plain { function copy(): Late { return new Late; } }
class Late extends Plain {}
known();
class Printable { function __toString() { return ''; } }
class Sized implements Shape {}
class Mixer { use Mixin; }
enum Suit {}
if (true) {
    class Conditional {}
}
known();

function anonymous() { return new class {}; }
var_dump(anonymous()::class === anonymous()::class);
$source = 'return new class {};';
for ($i = 0; $i < 3; $i++) {
    $names[get_class(eval($source))] = true;
}
var_dump(count($names));
