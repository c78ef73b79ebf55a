<?php
// Reading and writing properties: dynamic, magic, static, readonly and hooked.

require __DIR__ . '/shared.inc';

class Bag
{
    private array $data = ['a' => 1, 'b' => 2];

    public function __get(string $name)
    {
        return $this->data[$name] ?? null;
    }

    public function __set(string $name, $value): void
    {
        $this->data[$name] = $value;
    }

    public function __isset(string $name): bool
    {
        return isset($this->data[$name]);
    }
}

class Registry
{
    public static int $count = 0;
    public static array $items = [];
    private static ?self $instance = null;
    public int $uses = 0;

    public static function instance(): self
    {
        return self::$instance ??= new self();
    }

    public static function bump(int $by): int
    {
        return static::$count += $by;
    }
}

final class Money
{
    public function __construct(public readonly int $amount, public readonly string $currency) {}

    public function withAmount(int $amount): static
    {
        return clone($this, ['amount' => $amount]);
    }
}

class Segment
{
    public function __construct(public Point $from, public Point $to) {}

    public function __clone()
    {
        $this->from = clone $this->from;
        $this->to = clone $this->to;
    }
}

class Temperature
{
    public private(set) int $writes = 0;
    public int $degrees = 0 {
        set {
            $this->writes++;
            $this->degrees = max(0, $value);
        }
    }
    public int $doubled {
        get => $this->degrees * 2;
    }
}

class Buffer
{
    public array $items = [];
    public string $text = '';
    public ?array $lazy = null;
}

return [
    'dynamic_property_read' => function (int $n) {
        $p = new Point(1, 2, 3);
        $names = ['x', 'y', 'z'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $p->{$names[$i % 3]};
        }
        return $sum;
    },

    'dynamic_property_write' => function (int $n) {
        $p = new Point();
        $names = ['x', 'y', 'z'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $p->{$names[$i % 3]} = $i;
            $sum += $p->y;
        }
        return $sum;
    },

    'stdclass_build' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $o = new stdClass();
            $o->id = $i;
            $o->name = 'x';
            $o->size = $i & 7;
            $sum += $o->id + $o->size;
        }
        return $sum;
    },

    'foreach_object' => function (int $n) {
        $p = new Point(1, 2, 3);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $p->x = $i;
            foreach ($p as $name => $value) {
                $sum += $value + strlen($name);
            }
        }
        return $sum;
    },

    'array_to_object_cast' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $o = (object) ['a' => $i, 'b' => 2];
            $sum += $o->a + $o->b;
        }
        return $sum;
    },

    'object_to_array_cast' => function (int $n) {
        $p = new Point(1, 2, 3);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $p->y = $i;
            $a = (array) $p;
            $sum += $a['y'];
        }
        return $sum;
    },

    'magic_get' => function (int $n) {
        $bag = new Bag();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $i & 1 ? $bag->a : $bag->b;
        }
        return $sum;
    },

    'magic_set' => function (int $n) {
        $bag = new Bag();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $bag->a = $i;
            if ($i % 64 === 0) {
                $sum += $bag->a;
            }
        }
        return $sum;
    },

    'static_property_counter' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            Registry::$count += $i & 3;
            $sum += Registry::$count & 15;
        }
        return $sum;
    },

    'singleton' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += Registry::instance()->uses += $i & 1;
        }
        return $sum;
    },

    'late_static_property' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += Registry::bump($i & 3) & 15;
        }
        return $sum;
    },

    'readonly_construct' => function (int $n) {
        $keep = [];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $keep[$i & 15] = $m = new Money($i, 'EUR');
            $sum += $m->amount;
        }
        return $sum;
    },

    'clone_and_set' => function (int $n) {
        $p = new Point(1, 2, 3);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $p = clone $p;
            $p->x = $i;
            $sum += $p->x + $p->y;
        }
        return $sum;
    },

    'deep_clone' => function (int $n) {
        $s = new Segment(new Point(), new Point(1));
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $t = clone $s;
            $t->to->x += $i;
            $sum += $t->to->x + $s->to->x;
        }
        return $sum;
    },

    'megamorphic_property' => function (int $n) {
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $node = $nodes[$i & 255];
            $sum += $node->line;
            $node->line = $i & 7;
        }
        return $sum;
    },

    'property_hooks' => function (int $n) {
        $t = new Temperature();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $t->degrees = $i - 5;
            $sum += $t->doubled + $t->writes;
        }
        return $sum;
    },

    'property_array_push_pop' => function (int $n) {
        $b = new Buffer();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $b->items[] = $i;
            if ($i & 1) {
                $sum += array_pop($b->items) + array_pop($b->items);
            }
        }
        return $sum;
    },

    'property_string_append' => function (int $n) {
        $b = new Buffer();
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $b->text .= $words[$i & 15];
            if ($i % 64 === 63) {
                $sum += strlen($b->text);
                $b->text = '';
            }
        }
        return $sum;
    },

    'property_isset_unset' => function (int $n) {
        $o = new stdClass();
        $words = words();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $name = $words[$i % 13];
            if (isset($o->$name)) {
                $sum += $o->$name;
                unset($o->$name);
            } else {
                $o->$name = $i;
            }
        }
        return $sum;
    },

    'hydrate_object' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $p = new Point();
            foreach (['x' => $i, 'y' => 2, 'z' => 3] as $name => $value) {
                $p->$name = $value;
            }
            $sum += $p->x;
        }
        return $sum;
    },

    'property_reference' => function (int $n) {
        $b = new Buffer();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $items = &$b->items;
            $items[$i & 15] = $i;
            unset($items);
            $sum += count($b->items);
        }
        return $sum;
    },
];
