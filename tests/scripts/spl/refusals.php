<?php
// The classes and wording of what SPL refuses.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

class Shelf extends ArrayObject
{
}

class Lines extends SplFileObject
{
    #[ReturnTypeWillChange]
    function getCurrentLine()
    {
        return 12;
    }
}

$shelf = new Shelf;
attempt(fn() => $shelf[[]]);
attempt(fn() => $shelf->offsetUnset(null));
attempt(fn() => $shelf->__unserialize([0, [], [], 'Missing']));
$shelf = @new Shelf(new stdClass);
attempt(fn() => $shelf->append(1));
attempt(fn() => $shelf[4]);
attempt(fn() => (new SplObjectStorage)->__unserialize([[1], []]));
attempt(fn() => (new SplObjectStorage)->__unserialize([[1, 2], []]));
attempt(fn() => new SplFileInfo("zero\0byte"));
attempt(fn() => (new Lines(__FILE__))->current());
