<?php
$path = tempnam(sys_get_temp_dir(), 'db');
if (pcntl_fork() === 0) {
    $database = new PDO("sqlite:$path");
    $database->exec("CREATE TABLE t (v); BEGIN; INSERT INTO t VALUES ('committed'); COMMIT; BEGIN; INSERT INTO t VALUES ('not')");
    posix_kill(getmypid(), SIGKILL);
}
pcntl_wait($status);
echo pcntl_wtermsig($status), json_encode((new PDO("sqlite:$path"))->query('SELECT v FROM t')->fetchAll(PDO::FETCH_COLUMN)), "\n";
array_map(unlink(...), glob("$path*"));
