<?php
// A static method that is called on an object gets that object's class, at sites that meet one class or many.
class Base
{
    public static function who(string $after = ''): string { return static::class . $after; }
    final public static function last(): string { return static::class; }
    private static function hidden(): string { return 'hidden in ' . static::class; }
    protected static function guarded(): string { return 'guarded'; }
    public function all(): string { return $this->who('!') . $this->last() . $this->hidden(); }
    public function mixed(): string { return 'of an object'; }
}
class Child extends Base
{
    public static function hidden(): string { return 'shown'; }
}
class Other
{
    public static function mixed(): string { return 'of ' . static::class; }
}
class Mortal extends Base
{
    public static int $dead = 0;
    public function __destruct() { self::$dead++; }
}

$many = [new Base, new Child];
for ($number = 0; $number < 20; $number++) {
    eval("class Kind$number extends Base {}");
    $many[] = new ("Kind$number");
}
$same = fn (object $object): object => $object;

foreach ([[new Child], $many] as $objects) {
    $seen = [];
    for ($round = 0; $round < 300; $round++) {
        foreach ($objects as $object) {
            $seen[$object->who() . ' ' . $same($object)->last() . ' ' . $object->all()] = true;
        }
    }
    echo count($seen), ': ', implode(', ', array_slice(array_keys($seen), 0, 2)), ', ', array_key_last($seen), "\n";
}

$seen = [];
for ($round = 0; $round < 300; $round++) {
    foreach ([...$many, new Other] as $object) {
        $seen[$object->mixed()] = true;
        try {
            $object->guarded();
        } catch (Error $error) {
            $seen[substr($error->getMessage(), 0, 17)] = true;
        }
    }
    // The temporary is gone before the arguments are worked out.
    $seen[(new Mortal)->who((string) (Mortal::$dead - $round))] = true;
}
echo implode(', ', array_keys($seen)), "\n";
