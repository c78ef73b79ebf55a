<?php // Needs Debian's php-dragonmantank-cron-expression. Lists the coming runs of a table of jobs.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Cron/autoload.php';

$schedules = ['*/15 9-17 * * MON-FRI', '0 0 1 */3 *', '30 2 L * *', '5,35 */6 * * *', '0 12 * JAN,JUL SUN', '@weekly',
    '0 8 15W * *', '0 22 * * 5#2'];
$digest = hash_init('md5');
for ($day = 0; $day < 200; $day++) {
    $now = (new DateTimeImmutable('2024-01-01 07:20', new DateTimeZone('Europe/Berlin')))->modify("+$day days");
    foreach ($schedules as $schedule) {
        $job = new Cron\CronExpression($schedule);
        foreach ($job->getMultipleRunDates(3, $now) as $run) {
            hash_update($digest, $run->format(DATE_ATOM));
        }
        hash_update($digest, $job->isDue($now) ? 'due' : 'idle');
    }
}
echo hash_final($digest), "\n";
