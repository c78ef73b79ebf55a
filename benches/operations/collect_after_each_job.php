<?php // A worker that calls gc_collect_cycles after each job while it holds many long-lived objects.
class Svc
{
    public $deps = [];
    public $self;
}
$registry = [];
for ($i = 0; $i < 50000; $i++) {
    $s = new Svc();
    $s->deps = ['id' => $i, 'name' => "s$i"];
    $registry[] = $s;
}
unset($s);
function job($i)
{
    $j = new Svc();
    $j->self = $j;
    for ($k = 0; $k < 100; $k++) {
        $j->deps[] = md5("$i.$k");
    }
    return count($j->deps);
}
$t = 0;
for ($i = 0; $i < 2400; $i++) {
    $t += job($i);
    gc_collect_cycles();
}
echo $t, "\n";
