<?php
// Methods, constants, enums, type checks and the interfaces that the engine calls.

require __DIR__ . '/shared.inc';

enum Suit: string
{
    case Hearts = 'H';
    case Spades = 'S';
    case Clubs = 'C';
    case Diamonds = 'D';

    public function rank(): int
    {
        return match ($this) {
            self::Hearts => 1,
            self::Spades => 2,
            self::Clubs, self::Diamonds => 3,
        };
    }
}

class Proxy
{
    public function __construct(private object $target) {}

    public function __call(string $name, array $arguments)
    {
        return $this->target->$name(...$arguments);
    }

    public static function __callStatic(string $name, array $arguments)
    {
        return $arguments[0] + strlen($name);
    }
}

class Scale
{
    public function __construct(private int $by) {}

    public function __invoke(int $x): int
    {
        return $x * $this->by;
    }

    public function __toString(): string
    {
        return 'x' . $this->by;
    }
}

class Collection implements ArrayAccess, IteratorAggregate, Countable
{
    public function __construct(private array $items = []) {}

    public function offsetExists(mixed $key): bool
    {
        return isset($this->items[$key]);
    }

    public function offsetGet(mixed $key): mixed
    {
        return $this->items[$key];
    }

    public function offsetSet(mixed $key, mixed $value): void
    {
        $this->items[$key] = $value;
    }

    public function offsetUnset(mixed $key): void
    {
        unset($this->items[$key]);
    }

    public function getIterator(): Iterator
    {
        return new ArrayIterator($this->items);
    }

    public function count(): int
    {
        return count($this->items);
    }

    public function map(callable $f): static
    {
        return new static(array_map($f, $this->items));
    }

    public function filter(callable $f): static
    {
        return new static(array_filter($this->items, $f));
    }
}

class Limits
{
    const SIZES = ['id' => 4, 'name' => 32, 'email' => 64];
    const MASK = 1 << 3 | 1;
}

function lineOf(?Weighted $node): int
{
    return $node === null ? 0 : 1;
}

function widen(int|float|string|null $value): int|string
{
    return is_string($value) ? $value : (int) $value;
}

class Entity
{
    protected array $tags = [];

    public function __construct(protected int $id) {}
}

class Person extends Entity
{
    public function __construct(int $id, protected string $name)
    {
        parent::__construct($id);
    }
}

class Employee extends Person
{
    public function __construct(int $id, string $name, public ?Employee $boss = null)
    {
        parent::__construct($id, $name);
        $this->tags[] = 'staff';
    }

    public function id(): int
    {
        return $this->id;
    }
}

return [
    'dynamic_method' => function (int $n) {
        $p = new Point(1, 2, 3);
        $names = ['getX', 'getY', 'getZ'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $p->{$names[$i % 3]}();
        }
        return $sum;
    },

    'built_method_name' => function (int $n) {
        $p = new Point(1, 2, 3);
        $names = ['x', 'y', 'z'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $method = 'get' . ucfirst($names[$i % 3]);
            $sum += $p->$method();
        }
        return $sum;
    },

    'magic_call' => function (int $n) {
        $proxy = new Proxy(new Point(4));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $proxy->plus($i);
        }
        return $sum;
    },

    'magic_invoke' => function (int $n) {
        $f = new Scale(3);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $f($i);
        }
        return $sum;
    },

    'magic_to_string' => function (int $n) {
        $scales = [new Scale(3), new Scale(40)];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen('by ' . $scales[$i & 1]);
        }
        return $sum;
    },

    'array_access_read_write' => function (int $n) {
        $c = new Collection();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $c[$i & 15] = $i;
            $sum += $c[$i & 15];
        }
        return $sum;
    },

    'iterator_aggregate' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (new Collection([$i, 2, 3, 4]) as $value) {
                $sum += $value;
            }
        }
        return $sum;
    },

    'countable' => function (int $n) {
        $all = [new Collection([1]), new Collection([1, 2])];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count($all[$i & 1]);
        }
        return $sum;
    },

    'collection_pipeline' => function (int $n) {
        $c = new Collection(range(1, 8));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count($c->map(fn ($x) => $x + $i)->filter(fn ($x) => $x % 3 === 0));
        }
        return $sum;
    },

    'megamorphic_call' => function (int $n) {
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $nodes[$i & 255]->weight();
        }
        return $sum;
    },

    'late_static_constant' => function (int $n) {
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $nodes[$i & 255]->kind();
        }
        return $sum;
    },

    'new_static' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += ($i & 1 ? Literal::make() : Call::make())->weight();
        }
        return $sum;
    },

    'new_by_class_name' => function (int $n) {
        $classes = nodeClasses();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $class = $classes[$i & 7];
            $sum += (new $class())->line;
        }
        return $sum;
    },

    'constant_on_class_name' => function (int $n) {
        $classes = nodeClasses();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $classes[$i & 7]::KIND;
        }
        return $sum;
    },

    'instanceof_chain' => function (int $n) {
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $node = $nodes[$i & 255];
            if ($node instanceof Literal) {
                $sum += 1;
            } elseif ($node instanceof Call) {
                $sum += 2;
            } elseif ($node instanceof Branch) {
                $sum += 3;
            } elseif ($node instanceof Block) {
                $sum += 4;
            } elseif ($node instanceof Weighted) {
                $sum += 5;
            }
        }
        return $sum;
    },

    'dispatch_by_class_table' => function (int $n) {
        $nodes = nodes();
        $table = array_flip(nodeClasses());
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $table[$nodes[$i & 255]::class];
        }
        return $sum;
    },

    'constant_array_lookup' => function (int $n) {
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (Limits::SIZES[$words[$i & 3]] ?? 0) + ($i & Limits::MASK);
        }
        return $sum;
    },

    'enum_match' => function (int $n) {
        $suits = Suit::cases();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $suits[$i & 3]->rank();
        }
        return $sum;
    },

    'enum_cases' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach (Suit::cases() as $suit) {
                $sum += ord($suit->value) ^ $i;
            }
        }
        return $sum;
    },

    'interface_type_check' => function (int $n) {
        $nodes = nodes();
        $nodes[3] = null;
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += lineOf($nodes[$i & 255]);
        }
        return $sum;
    },

    'union_type_check' => function (int $n) {
        $values = [1, 2.5, 'abc', null];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) is_int(widen($values[$i & 3]));
        }
        return $sum;
    },

    'parent_constructors' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (new Employee($i, 'Ann'))->id();
        }
        return $sum;
    },

    'anonymous_class' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $o = new class($i) {
                public function __construct(public int $v) {}
            };
            $sum += $o->v;
        }
        return $sum;
    },
];
