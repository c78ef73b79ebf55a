<?php
// Nothing is logged, since that would leave a trace on the machine.
var_dump(openlog('test', LOG_PID | LOG_ODELAY, LOG_LOCAL6), closelog(), LOG_LOCAL6 | LOG_DEBUG);

['dev' => $device, 'ino' => $inode] = stat(__FILE__);
var_dump(ftok(__FILE__, 'a') === (ord('a') << 24 | ($device & 0xff) << 16 | $inode & 0xffff));
var_dump(ftok(__DIR__ . '/absent', 'a'));
try {
    ftok(__FILE__, 'ab');
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
