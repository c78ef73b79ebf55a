<?php
// A wrapper over strings that notes each call. It has only `__call`, so that any of its methods can be made to misbehave.
class Logged {
    public $context;
    public static array $files = [];
    public static array $calls = [];
    /** What to answer in place of the usual, by method. */
    public static array $answers = [];
    private string $name;
    private int $at = 0;
    private array $entries;

    function __call(string $method, array $arguments): mixed {
        $short = fn($argument) => is_string($argument) && strlen($argument) > 40 ? strlen($argument) . ' bytes' : $argument;
        $listed = substr(json_encode(array_map($short, $arguments), JSON_UNESCAPED_SLASHES), 1, -1);
        $takes_name = is_string($arguments[0] ?? null) && $method !== 'stream_write';
        self::$calls[] = str_replace('stream_', '', $method) . ($listed === '' ? '' : "($listed)")
            . ($takes_name && $this->context === null ? ' without context' : '');
        if (array_key_exists($method, self::$answers)) return self::$answers[$method];
        return $this->answer($method, ...$arguments);
    }

    private function answer(string $method, mixed $first = null, mixed $second = null): mixed {
        switch ($method) {
            case 'stream_open':
                $this->name = $first;
                if ($second[0] === 'w') self::$files[$first] = '';
                if ($second[0] !== 'r') self::$files[$first] ??= '';
                if ($second[0] === 'a') $this->at = strlen(self::$files[$first]);
                return isset(self::$files[$first]);
            case 'stream_read':
                $piece = substr(self::$files[$this->name], $this->at, $first);
                $this->at += strlen($piece);
                return $piece;
            case 'stream_write':
                self::$files[$this->name] = substr_replace(self::$files[$this->name], $first, $this->at, strlen($first));
                $this->at += strlen($first);
                return strlen($first);
            case 'stream_seek':
                $target = $first + ([0, $this->at, strlen(self::$files[$this->name])][$second] ?? -1000);
                if ($target >= 0) $this->at = $target;
                return $target >= 0;
            case 'stream_tell': return $this->at;
            case 'stream_eof': return $this->at >= strlen(self::$files[$this->name]);
            case 'stream_stat': return ['mode' => 0100644, 'size' => strlen(self::$files[$this->name])];
            case 'url_stat':
                if (str_ends_with($first, 'folder')) return ['mode' => 040755];
                return isset(self::$files[$first]) ? ['mode' => 0100644, 'size' => strlen(self::$files[$first])] : false;
            case 'dir_opendir':
            case 'dir_rewinddir':
                $this->entries = ['.', 'b', 'folder'];
                return $first !== 'log://absent';
            case 'dir_readdir': return array_shift($this->entries) ?? false;
            case 'stream_cast': return false;
            default: return true;
        }
    }
}

stream_wrapper_register('log', Logged::class);
set_error_handler(function ($level, $message) {
    if (error_reporting() & $level) Logged::$calls[] = "[$message]";
});

/** Prints what each action returns, and the calls and warnings that it causes. */
function trace_calls(array $actions, array $answers = []): void {
    foreach ($actions as $label => $action) {
        Logged::$files = [
            'log://short' => "one\ntwo,2\nthree",
            'log://long' => str_repeat(str_repeat('x', 99) . "\n", 200),
            'log://empty' => '',
            'log://code' => '<?php return __FILE__;',
            'log://ini' => 'a=1',
        ];
        Logged::$calls = [];
        Logged::$answers = $answers;
        clearstatcache();
        ob_start();
        try {
            $result = json_encode($action(), JSON_UNESCAPED_SLASHES);
        } catch (Throwable $error) {
            $result = $error::class . ': ' . $error->getMessage();
            unset($error);
        }
        ob_end_clean();
        echo $label, ' = ', strlen($result) > 300 ? strlen($result) . ' bytes' : $result, "\n";
        echo '    ', implode(' ', Logged::$calls), "\n";
    }
}

/** An action on a stream that is opened for it. */
function on(string $name, string $mode, Closure $action): Closure {
    return fn() => $action(fopen("log://$name", $mode));
}
