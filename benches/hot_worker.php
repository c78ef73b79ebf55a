<?php

// A worker that keeps making hot code and dropping it. Its memory and its pace have to stay flat.
// Usage: minivm benches/hot_worker.php [SECONDS]

function residentMegabytes(): int
{
    return (int) explode(' ', file_get_contents('/proc/self/statm'))[1] * 4096 >> 20;
}

function processorSeconds(): float
{
    $usage = getrusage();
    return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'] + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
}

function runJob(int $number): int
{
    $rule = eval("return function (array \$row): int {
        for (\$i = \$sum = 0; \$i < 20000; \$i++) {
            \$sum += \$i % 3 ? \$row['size'] ^ $number : \$i & 7;
        }
        return \$sum;
    };");
    return $rule(['size' => $number, "field$number" => true]);
}

const PERIODS = 10;
$number = 0;
for ($period = 1; $period <= PERIODS; $period++) {
    [$end, $first, $start] = [microtime(true) + ($argv[1] ?? 600) / PERIODS, $number, processorSeconds()];
    while (microtime(true) < $end) {
        runJob(++$number);
    }
    printf("%d jobs, %.0f a second, %d MB\n", $number, ($number - $first) / (processorSeconds() - $start), residentMegabytes());
}
