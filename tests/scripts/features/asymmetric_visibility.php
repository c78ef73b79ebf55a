<?php
require __DIR__ . '/attempt.inc';

class Account {
    public private(set) int $balance = 0;
    public protected(set) array $log = [];
    protected private(set) int $inner = 1;
    private(set) ?stdClass $owner = null;
    public private(set) int $later;
    public public(set) readonly int $once;
    public private(set) static int $opened = 0;
    public protected(set) static array $names = [];
    function __construct(private(set) string $name = 'a') { $this->owner = new stdClass; self::$opened++; }
    function deposit() { return ++$this->balance; }
}
class Savings extends Account {
    function note() { $this->log[] = 'note'; static::$names[] = 'name'; return [$this->log, static::$names]; }
    function steal() { $this->balance = 0; }
    static function close() { static::$opened--; }
}
function change(&$value) {}
$account = new Savings;
attempt(
    $account->deposit(...), $account->note(...), $account->steal(...), Savings::close(...),
    fn() => $account->balance = 1,
    fn() => $account->balance += 1,
    fn() => $account->balance--,
    fn() => $account->name .= 'b',
    fn() => $account->later ??= 1,
    fn() => $account->log[] = 1,
    fn() => $account->inner = 1,
    fn() => change($account->balance),
    fn() => [$account->balance] = [5],
    fn() => $account->owner->name = 'objects stay mutable',
    fn() => $account->once = 1,
    fn() => $account->once = 2,
    fn() => Account::$opened = 1,
    fn() => Account::$opened++,
    fn() => Account::$names[] = 1,
    fn() => change(Account::$opened),
    function () use ($account) { $alias = &$account->balance; },
    function () use ($account) { $other = 1; $account->balance = &$other; },
    function () use ($account) { unset($account->balance); },
    function () use ($account) { unset($account->log[0]); },
    Closure::bind(fn() => $account->balance = 7, null, Account::class),
    fn() => [$account, Account::$opened],
);

class Magic {
    public private(set) int $value = 1;
    function __set($name, $value) { echo "__set\n"; }
    function __unset($name) { echo "__unset\n"; }
    function forget() { unset($this->value); }
}
$magic = new Magic;
attempt(fn() => $magic->value = 2, $magic->forget(...), fn() => $magic->value = 3);
unset($magic->value);

trait Guarded { public private(set) int $value = 1; }
class Unguarded { use Guarded; public int $value = 1; }
attempt(fn() => new Unguarded()->value = 2);
eval('class Overdrawn extends Account { public int $balance = -1; }');
