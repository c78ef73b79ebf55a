<?php
// Data and classes that several files of idioms use.

function words(): array
{
    return explode(' ', 'id name email title status created_at user price total body parent_id type value path label count');
}

function noise(int $count): array
{
    $list = [];
    for ($x = 7; $count > 0; $count--) {
        $x = ($x * 1103515245 + 12345) & 0x7fffffff;
        $list[] = $x >> 12;
    }
    return $list;
}

function records(int $count): array
{
    $rows = [];
    $words = words();
    foreach (noise($count) as $id => $x) {
        $rows[] = ['id' => $id, 'name' => $words[$x & 15] . $id, 'group' => $words[$x % 5], 'score' => $x % 1000, 'active' => $x % 3 > 0];
    }
    return $rows;
}

class Point
{
    public function __construct(public int $x = 0, public int $y = 0, public int $z = 0) {}

    public function getX(): int
    {
        return $this->x;
    }

    public function getY(): int
    {
        return $this->y;
    }

    public function getZ(): int
    {
        return $this->z;
    }

    public function plus(int $a): int
    {
        return $this->x + $a;
    }

    public static function twice(int $a): int
    {
        return $a * 2;
    }
}

interface Weighted
{
    public function weight(): int;
}

abstract class Node implements Weighted
{
    const KIND = 0;
    public int $line = 1;

    public function weight(): int
    {
        return $this->line;
    }

    public function kind(): int
    {
        return static::KIND;
    }

    public static function make(): static
    {
        return new static();
    }
}

class Literal extends Node
{
    const KIND = 1;

    public function weight(): int
    {
        return 2;
    }
}

class Variable extends Node
{
    const KIND = 2;

    public function weight(): int
    {
        return 3;
    }
}

class Call extends Node
{
    const KIND = 3;

    public function weight(): int
    {
        return 5;
    }
}

class Assign extends Node
{
    const KIND = 4;

    public function weight(): int
    {
        return 7;
    }
}

class Branch extends Node
{
    const KIND = 5;
}

class Loop extends Branch
{
    const KIND = 6;

    public function weight(): int
    {
        return parent::weight() + 1;
    }
}

class Block extends Node
{
    const KIND = 7;

    public function weight(): int
    {
        return 11;
    }
}

class Comment extends Node
{
    const KIND = 8;

    public function weight(): int
    {
        return 0;
    }
}

function nodeClasses(): array
{
    return [Literal::class, Variable::class, Call::class, Assign::class, Branch::class, Loop::class, Block::class, Comment::class];
}

function nodes(): array
{
    $classes = nodeClasses();
    return array_map(fn ($x) => new $classes[$x & 7](), noise(256));
}

function lines(): array
{
    $lines = [];
    foreach (words() as $k => $word) {
        $lines[] = "The $word of Order #" . $k * 137 . ' was changed by user' . $k . '@example.org today';
    }
    return $lines;
}

function text(): string
{
    return str_repeat(implode(".\n", lines()) . ".\n", 4);
}

class Link
{
    public ?Link $next = null;
    public ?Link $previous = null;

    public function __construct(public int $value) {}
}

function assorted(): array
{
    return [1, 'two', 3.5, null, true, [1, 2], new stdClass(), '42'];
}
