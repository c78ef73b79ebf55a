<?php
// Reflection, and builtins that ask about types, classes and the process.

require __DIR__ . '/shared.inc';

#[Attribute]
class Route
{
    public function __construct(public string $path) {}
}

#[Route('/home')]
class HomePage {}

#[Route('/users/list')]
class UserPage {}

function caller(int $limit): int
{
    return count(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, $limit));
}

return [
    'reflection_new_instance' => function (int $n) {
        $classes = nodeClasses();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $class = new ReflectionClass($classes[$i & 7]);
            $sum += strlen($class->getShortName()) + $class->newInstance()->line;
        }
        return $sum;
    },

    'reflection_parameters' => function (int $n) {
        $methods = ['__construct', 'plus'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            foreach ((new ReflectionMethod(Point::class, $methods[$i & 1]))->getParameters() as $p) {
                $sum += strlen($p->getName() . $p->getType()->getName()) + (int) $p->isOptional();
            }
        }
        return $sum;
    },

    'reflection_invoke' => function (int $n) {
        $p = new Point(3);
        $method = new ReflectionMethod($p, 'plus');
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += $method->invokeArgs($p, [$i]);
        }
        return $sum;
    },

    'reflection_list_members' => function (int $n) {
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $class = new ReflectionObject($nodes[$i & 255]);
            $sum += count($class->getMethods()) + count($class->getProperties());
        }
        return $sum;
    },

    'reflection_attributes' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen((new ReflectionClass($i & 1 ? HomePage::class : UserPage::class))->getAttributes(Route::class)[0]->newInstance()->path);
        }
        return $sum;
    },

    'function_exists' => function (int $n) {
        $names = ['strlen', 'mb_strlen', 'no_such_function', 'array_map'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) function_exists($names[$i & 3]);
        }
        return $sum;
    },

    'class_exists' => function (int $n) {
        $names = [...nodeClasses(), 'App\\Missing', 'ArrayObject'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) class_exists($names[$i % 10]);
        }
        return $sum;
    },

    'method_exists' => function (int $n) {
        $nodes = nodes();
        $names = ['weight', 'getName', 'kind'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) method_exists($nodes[$i & 255], $names[$i % 3]);
        }
        return $sum;
    },

    'gettype' => function (int $n) {
        $values = assorted();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += strlen(gettype($values[$i & 7])) + strlen(get_debug_type($values[$i % 7]));
        }
        return $sum;
    },

    'defined_and_constant' => function (int $n) {
        $names = ['PHP_INT_SIZE', 'NO_SUCH', 'Literal::KIND'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $name = $names[$i % 3];
            $sum += defined($name) ? constant($name) : 0;
        }
        return $sum;
    },

    'is_numeric' => function (int $n) {
        $values = ['12', 'abc', '1.5e3', 7, '12px', ' 4'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) is_numeric($values[$i % 6]);
        }
        return $sum;
    },

    'is_subclass_of' => function (int $n) {
        $classes = nodeClasses();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) is_subclass_of($classes[$i & 7], Branch::class) + (int) is_a($classes[$i % 7], Weighted::class, true);
        }
        return $sum;
    },

    'get_object_vars' => function (int $n) {
        $p = new Point(1, 2, 3);
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $p->x = $i;
            $sum += get_object_vars($p)['x'];
        }
        return $sum;
    },

    'class_implements' => function (int $n) {
        $nodes = nodes();
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += count(class_implements($nodes[$i & 255])) + strlen(get_parent_class($nodes[$i & 255]));
        }
        return $sum;
    },

    'debug_backtrace' => function (int $n) {
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += caller(1 + ($i & 1));
        }
        return $sum;
    },

    'version_compare' => function (int $n) {
        $versions = ['8.1.0', '7.4.33', '8.5.0-dev', '10.0'];
        $sum = 0;
        for ($i = 0; $i < $n; $i++) {
            $sum += (int) version_compare($versions[$i & 3], '8.2.0', '>=');
        }
        return $sum;
    },
];
