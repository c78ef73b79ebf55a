<?php // Running batches of 2,000 fibers that each suspend a few times.
$t = 0;
for ($b = 0; $b < 5; $b++) {
    $fs = [];
    for ($i = 0; $i < 2000; $i++) {
        $fs[] = $f = new Fiber(function () use (&$t) {
            for ($k = 0; $k < 5; $k++) {
                $t += Fiber::suspend();
            }
        });
        $f->start();
    }
    for ($k = 0; $k < 5; $k++) {
        foreach ($fs as $f) {
            $f->resume(1);
        };
    }
}
echo $t, "\n";
