<?php
// Each child goes on in code that was compiled before the fork.
function total(int $count): int
{
    for ($sum = $index = 0; $index < $count; $index++) {
        $sum += $index % 7;
    }
    return $sum;
}

echo total(100000), "\n";
foreach ([1, 2] as $number) {
    $child = pcntl_fork();
    if ($child === 0) {
        echo "child $number: ", total(100000 * $number), "\n";
        exit($number);
    }
    pcntl_waitpid($child, $status);
    echo 'status ', pcntl_wexitstatus($status), "\n";
}

pcntl_async_signals(true);
$heard = 0;
pcntl_signal(SIGUSR1, function () use (&$heard) {
    $heard++;
});
$child = pcntl_fork();
if ($child === 0) {
    usleep(50000);
    posix_kill(posix_getppid(), SIGUSR1);
    pcntl_exec('/bin/sh', ['-c', 'exit 9']);
}
for ($turns = 0; $heard === 0; $turns++);
pcntl_wait($status);
echo "heard $heard, status ", pcntl_wexitstatus($status), "\n";

pcntl_signal(SIGALRM, fn () => throw new RuntimeException('alarm'));
pcntl_alarm(1);
try {
    while (total(1000) > 0);
} catch (RuntimeException $error) {
    echo $error->getMessage(), "\n";
}
