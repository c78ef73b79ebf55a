<?php
class Link {
    public $next;
    function __construct(public string $name) {}
    function __destruct() { echo "destruct $this->name\n"; }
}
class Phoenix {
    public $self;
    public $data = 'intact';
    function __destruct() { $GLOBALS['saved'] = $this; echo "rising\n"; }
}

echo "an object that holds itself, in a dynamic property\n";
$a = new stdClass; $a->self = $a;
var_dump(gc_collect_cycles());
unset($a);
var_dump(gc_collect_cycles(), gc_collect_cycles());

echo "an array that holds itself\n";
$a = [[]]; $a[0][] = &$a[0];
unset($a);
var_dump(gc_collect_cycles());

echo "and does so many times, without being copied for each\n";
$a = [];
for ($i = 0; $i < 50000; $i++) $a[$i] = &$a;
unset($a);
var_dump(gc_collect_cycles());

echo "what garbage shares with live values stays\n";
$kept = [new Link('kept')];
$a = new stdClass; $a->self = $a; $a->kept = $kept;
unset($a);
var_dump(gc_collect_cycles(), $kept[0]->name);
unset($kept);

echo "destructors\n";
$a = new Link('a'); $a->next = $a;
unset($a);
var_dump(gc_collect_cycles());

echo "a destructor that breaks the cycle\n";
$a = new class { public $other; function __destruct() { $this->other = null; } };
$a->other = clone $a; $a->other->other = $a;
unset($a);
var_dump(gc_collect_cycles());

echo "resurrection\n";
$a = new Phoenix; $a->self = $a;
unset($a);
var_dump(gc_collect_cycles(), $saved->self->data);
unset($saved);
var_dump(gc_collect_cycles());

echo "closures and generators\n";
$f = function () use (&$f) {};
unset($f);
var_dump(gc_collect_cycles());
function holder() { try { $self = yield; yield; } finally { echo "finally\n"; } }
$g = holder(); $g->send($g);
unset($g);
gc_collect_cycles();

echo "a destructor that throws\n";
$a = new class { public $self; function __destruct() { throw new Exception('thrown'); } };
$a->self = $a;
unset($a);
try { gc_collect_cycles(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }

echo "settings\n";
gc_disable(); var_dump(gc_enabled(), ini_get('zend.enable_gc'));
gc_enable(); var_dump(gc_enabled(), gc_status()['running']);

echo "it runs by itself\n";
ini_set('memory_limit', '4M');
for ($i = 0; $i < 40000; $i++) {
    $a = new stdClass; $a->self = $a;
    $b = []; $b[0] = &$b; unset($b);
}
echo "done\n";
