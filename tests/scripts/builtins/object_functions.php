<?php
require __DIR__ . '/attempt.inc';

class Row implements Countable {
    const SHOWN = 1;
    private const HIDDEN = 2;
    function __construct(public $id, public ?string $name, private $secret = 0) {}
    function count(): int { return 7; }
    static function make() { return static::class; }
    static function constants() { return [constant('self::HIDDEN'), defined('static::SHOWN')]; }
    function __invoke() {}
    function names() { return array_keys(compact('this')); }
}
class Child extends Row {
    static function forward() { return [forward_static_call('Row::make'), forward_static_call_array(['Row', 'make'], [])]; }
}
function pairs() { yield 'a' => 1; yield 'a' => 2; yield 3; }

$row = new Row(2, 'b');
attempt(fn() => [count($row), is_countable($row), is_iterable($row), is_iterable(pairs()), gettype($row), get_debug_type(new class extends Exception {})]);
attempt(fn() => count(new stdClass), fn() => array_sum([$row, 1]), fn() => implode(',', [$row]));
attempt(fn() => array_column([$row, new Row(1, null), ['name' => 'c']], 'name', 'id'), fn() => array_column([$row], 'secret'));
attempt(fn() => [is_callable($row, false, $name), $name, is_callable([$row, 'none'], true, $name), $name, is_callable(strlen(...), false, $name), $name]);
attempt(fn() => [constant('Row::SHOWN'), defined('Row::HIDDEN'), defined('None::A'), Row::constants()], fn() => constant('Row::HIDDEN'), fn() => constant('None::A'));
attempt(fn() => [iterator_to_array(pairs()), iterator_to_array(pairs(), false), iterator_count(pairs()), iterator_count([1])], fn() => iterator_count($row));
attempt(fn() => iterator_apply(new ArrayIterator([1, 2, 3]), fn($limit) => $limit, [true]));
attempt(fn() => array_map('clone', [$row])[0] == $row, fn() => call_user_func('clone', $row, ['id' => 5])->id, $row->names(...));
attempt(Child::forward(...), fn() => forward_static_call('strlen', 'a'), fn() => call_user_func(fn($a, $b) => [$a, $b], b: 1, a: 2));
attempt(function () { $value = 1; settype($value, 'object'); return $value; }, fn() => settype($row->name, 'array'));
attempt(function () { $row = new Row(1, 'a'); array_walk($row, function (&$value) { $value .= '!'; }); return $row; });
attempt(fn() => [current($row), next($row), key($row), next($row), reset($row)], fn() => current(1));
attempt(function () { $rows = [new Row(2, 'a'), new Row(1, 'b')]; sort($rows); return [$rows[0]->id, in_array(new Row(1, 'b'), $rows)]; });
attempt(fn() => assert(1 > 2), fn() => assert(false, 'reason'), fn() => assert(false, new LogicException('own')), fn() => assert(true));
attempt(fn() => [new Attribute, new Deprecated(since: '1'), new SensitiveParameterValue(1), new SensitiveParameterValue(1)->getValue()]);
attempt(fn() => ini_set('zend.assertions', '-1'), fn() => [ini_set('zend.assertions', '0'), assert(false)], fn() => E_STRICT);
