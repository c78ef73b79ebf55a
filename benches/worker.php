<?php

// A long-running worker whose jobs mix includes, eval, closures, fibers, cycles and streams. Its memory has to stay flat.
// Usage: minivm benches/worker.php [JOBS]

final class Job
{
    public ?Job $self = null;
    public $stream;
    public Closure $step;
    public Fiber $fiber;
}

function residentMegabytes(): int
{
    return (int) explode(' ', file_get_contents('/proc/self/statm'))[1] * 4096 >> 20;
}

function runJob(int $number, string $template, int &$cleaned): int
{
    $job = new Job;
    $job->self = $job;
    $job->step = eval("return function (\$rows) use (\$job) { return array_sum(\$rows) + $number; };");
    $job->stream = fopen($number % 2 ? 'php://temp' : $template, $number % 2 ? 'w+' : 'r');
    $job->fiber = new Fiber(function () use ($job, $number, $template, &$cleaned) {
        try {
            Fiber::suspend(($job->step)(include $template));
        } finally {
            $cleaned++;
        }
    });
    return $job->fiber->start();
}

$jobs = (int) ($argv[1] ?? 1_000_000);
$template = tempnam(sys_get_temp_dir(), 'job');
file_put_contents($template, '<?php return array_map(fn($cell) => $cell + $number, range(1, 20));');
$cleaned = $total = 0;
for ($number = 1; $number <= $jobs; $number++) {
    $total += runJob($number, $template, $cleaned);
    if ($number % intdiv($jobs, 5) === 0) {
        echo "after $number jobs: ", residentMegabytes(), " MB\n";
    }
}
unlink($template);
gc_collect_cycles();
echo "$jobs jobs, $cleaned cleaned up, total $total\n";
