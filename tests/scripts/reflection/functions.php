<?php
function show(callable $work): void
{
    try {
        echo json_encode($work(), JSON_UNESCAPED_SLASHES | JSON_PARTIAL_OUTPUT_ON_ERROR), "\n";
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), $thrown->getCode() ? " ({$thrown->getCode()})" : '', "\n";
    }
}

/** Prints what each method without parameters gives. */
function survey(object $reflector, string ...$skipped): void
{
    $plain = function ($value) use (&$plain) {
        return match (true) {
            is_array($value) => array_map($plain, $value),
            $value instanceof ReflectionType => $value::class . " $value",
            is_object($value) => $value::class . ' ' . ($value->name ?? ''),
            default => $value,
        };
    };
    $methods = get_class_methods($reflector);
    sort($methods);
    echo '== ', $plain($reflector), "\n";
    foreach (array_diff($methods, $skipped) as $name) {
        $method = new ReflectionMethod($reflector, $name);
        if (preg_match('/^(get|is|has|in[A-Z]|allows|returns|can)/', $name) && !$method->getNumberOfRequiredParameters()) {
            try {
                $answer = $plain(@$reflector->$name());
            } catch (Throwable $thrown) {
                $answer = $thrown->getMessage();
            }
            echo in_array($answer, [false, null, []], true) ? '' : "$name " . json_encode($answer, JSON_UNESCAPED_SLASHES) . "\n";
        }
    }
}

const LIMIT = 10;
/** Adds. */
function &add(int|float $a, ?array &$b = null, $c = LIMIT, iterable $d = [LIMIT + 1], (Countable&Traversable)|null ...$e): mixed
{
    static $calls = 5, $other;
    $calls++;
    return $a;
}
interface Greets { public function greet(string $name); }
class Host implements Greets
{
    private const WORD = 'Hello';
    public function greet(string $name, $word = self::WORD, object $log = new stdClass): string { return "$word $name"; }
    private static function make(self $from, callable $how): static { return new static; }
    public function closure(int $used): Closure { return function () use ($used) { static $kept = 'k'; yield $this; }; }
    public function __call($name, $arguments) { return $name; }
}
class Guest extends Host {}

$add = new ReflectionFunction('ADD');
foreach ([$add, ...$add->getParameters(), $add->getParameters()[4]->getType(), $add->getParameters()[1]->getType()] as $each) survey($each);
show(fn() => [$add->invoke(1, c: 2), $add->invokeArgs(['a' => 2.5]), $add->getStaticVariables(), $add->getClosure()(3)]);
$greet = new ReflectionMethod(Guest::class, 'greet');
$make = ReflectionMethod::createFromMethodName('Guest::make');
foreach ([$greet, ...$greet->getParameters(), $make, ...$make->getParameters(), $make->getReturnType()] as $each) survey($each);
$closure = new Guest()->closure(3);
survey(new ReflectionFunction($closure), 'getClosureUsedVariables');
show(new ReflectionFunction(fn() => $greet->name . $add->name)->getClosureUsedVariables(...));
survey(new ReflectionFunction(new Guest()->greet(...)));
survey(new ReflectionFunction('str_replace'));
survey(new ReflectionParameter('array_slice', 'length'));
survey(new ReflectionParameter('htmlspecialchars', 1), 'isDefaultValueConstant');
survey(new ReflectionMethod(ArrayObject::class, 'count'));
show(fn() => [new ReflectionFunction(new Host()->magic(...))->name, new ReflectionMethod(fn($x) => $x + 1, '__invoke')->invoke(fn($x) => $x, 4)]);
show(fn() => [$greet->invoke(new Host, 'you'), $greet->getClosure(new Guest)('me'), $make->invoke(null, new Host, 'strlen')::class]);
show(fn() => $greet->invoke(new stdClass));
show(fn() => $greet->invoke(null));
show(fn() => $greet->getPrototype()->invoke(new Host));
show(fn() => $greet->setAccessible(true));
show(fn() => new ReflectionMethod('Host'));
show(fn() => new ReflectionFunction('none'));
show(fn() => new ReflectionParameter('add', 9));
show(fn() => new ReflectionParameter(1, 0));

#[Attribute(Attribute::TARGET_FUNCTION | Attribute::IS_REPEATABLE)]
class Route { public function __construct(public string $path = '/', public array $methods = []) {} }
#[Attribute] class Get extends Route {}
#[Route('/a', methods: [LIMIT]), Route, Get, Get, Host, Missing(1)]
function routed(#[Route] $parameter) {}
$routed = new ReflectionFunction('routed');
foreach ([...$routed->getAttributes(), ...$routed->getParameters()[0]->getAttributes()] as $attribute) {
    survey($attribute);
    show($attribute->newInstance(...));
}
show(fn() => [count($routed->getAttributes('\route')), count($routed->getAttributes(Route::class, ReflectionAttribute::IS_INSTANCEOF))]);
show(fn() => $routed->getAttributes(flags: 9));

function inner($level)
{
    yield 1;
}
function outer()
{
    yield from inner(2);
}
$reflected = new ReflectionGenerator($generator = outer());
show($reflected->getExecutingLine(...));
$generator->current();
survey($reflected);
show(fn() => [new ReflectionGenerator($closure())->getThis()::class]);
iterator_to_array($generator);
survey($reflected);

function pause() { Fiber::suspend(); }
$reflected = new ReflectionFiber($fiber = new Fiber('pause'));
survey($reflected);
$fiber->start();
survey($reflected);
$fiber->resume();
survey($reflected);

$array = [1, 2];
$array[2] = &$array[1];
$id = fn($key) => ReflectionReference::fromArrayElement($array, $key)?->getId();
show(fn() => [$id(0), $id(1) === $id(2), strlen($id(1))]);
show(fn() => $id(3));
show(fn() => [new ReflectionExtension('TOKENIZER')->getClassNames(), array_keys(new ReflectionExtension('tokenizer')->getFunctions())]);
