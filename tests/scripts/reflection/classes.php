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

interface Shape extends Countable { const SIDES = 0; public function area(): float; }
trait Named { public static int $made = 0; public function name() {} abstract protected function label(); }
abstract class Base implements Shape { private $secret; protected static $shared = [1]; private function hidden() {} }
/** A square. */
#[AllowDynamicProperties]
final class Square extends Base implements IteratorAggregate
{
    use Named { name as protected title; }

    /** Four. */
    final public const int SIDES = 2 * 2;
    #[Deprecated] private const OLD = Suit::Hearts;
    public int $unset;
    /** Side. */
    public private(set) ?float $side = 1;
    public string $upper { get => strtoupper($this->upper); set(string|int $value) => "$value!"; }
    public int $corners { get => 4; }

    public function __construct(/** Promoted. */ protected readonly int $id = 0) {}
    public function area(): float { return 1; }
    public function count(): int { return 4; }
    public function getIterator(): Iterator { yield; }
    protected function label() {}
}
enum Suit: string { /** Red. */ case Hearts = 'H'; const WILD = self::Hearts; }
enum Unit { case One; }
readonly class Sealed { private function __construct() {} private function __clone() {} }

foreach ([Shape::class, Named::class, Base::class, Square::class, Sealed::class, stdClass::class] as $name) {
    survey(new ReflectionClass($name));
}
survey(new ReflectionEnum(Suit::class));
survey(new ReflectionEnum(Suit::class)->getCase('Hearts'));
$class = new ReflectionClass(Square::class);
foreach ([...$class->getProperties(), ...$class->getReflectionConstants()] as $member) survey($member);
$square = $class->newInstance(id: 7);
$square->extra = 1;
survey(new ReflectionObject($square)->getProperty('extra'));

show(fn() => array_column($class->getMethods(ReflectionMethod::IS_PROTECTED | ReflectionMethod::IS_PRIVATE), 'class', 'name'));
show(fn() => [$class->isSubclassOf('Shape'), $class->implementsInterface('Countable'), $class->isInstance($square)]);
show(fn() => [$class->hasProperty('secret'), $class->hasMethod('HIDDEN'), $class->getProperty('Base::secret')]);
show(fn() => [$class->setStaticPropertyValue('made', '3'), Square::$made, $class->getStaticPropertyValue('none', 'other')]);
show(fn() => Reflection::getModifierNames($class->getProperty('side')->getModifiers()));
$upper = $class->getProperty('upper');
show(fn() => [$upper->isInitialized($square), $upper->setValue($square, 'a'), $upper->getValue($square), $upper->getRawValue($square)]);
show(fn() => [$upper->setRawValue($square, 'b'), $square->upper, $upper->getHook(PropertyHookType::Set)]);
$id = $class->getProperty('id');
$blank = $class->newInstanceWithoutConstructor();
show(fn() => [$id->isInitialized($blank), $id->setValue($blank, '5'), $id->getValue($blank)]);
show(fn() => $id->setValue($blank, 6));
show(fn() => $id->getValue(new stdClass));
show(fn() => $class->getProperty('corners')->getRawValue($square));
show(fn() => $class->getConstant('NONE'));
show(fn() => $class->getMethod('none'));
show(fn() => $class->getProperty('secret'));
show(fn() => $class->getStaticPropertyValue('none'));
show(fn() => $class->setStaticPropertyValue('none', 1));
show(fn() => $class->implementsInterface('Base'));
show(fn() => $class->isSubclassOf('None'));
show(fn() => clone $class);
show(fn() => serialize($class));
show(fn() => new ReflectionClass('None'));
show(fn() => new ReflectionClass(Sealed::class)->newInstance());
show(fn() => new ReflectionClass(stdClass::class)->newInstanceArgs([1]));
show(fn() => new ReflectionClass(Generator::class)->newInstanceWithoutConstructor());
show(fn() => new ReflectionEnum(Square::class));
show(fn() => new ReflectionEnum(Suit::class)->getCase('WILD'));
show(fn() => new ReflectionEnumBackedCase(Unit::class, 'One'));
show(fn() => new ReflectionClassConstant(Square::class, 'NONE'));
show(fn() => new class extends ReflectionClass { public function __construct() {} }->getName());
#[Deprecated] const GLOBAL_ONE = [1];
survey(new ReflectionConstant('GLOBAL_ONE'));
