<?php
// An object that dumps or encodes itself from its own method is a recursion.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

class Mirror implements JsonSerializable
{
    function jsonSerialize(): mixed
    {
        return [json_encode($this), json_last_error_msg()];
    }

    function __debugInfo(): array
    {
        return ['inner' => print_r($this, true)];
    }
}

class Secret
{
    public $open = 1;
    protected $kept = 2;
    private $hidden = 3;
}

attempt(fn() => new Mirror);
var_dump(new Mirror);
attempt(fn() => (object) (array) new Secret);
