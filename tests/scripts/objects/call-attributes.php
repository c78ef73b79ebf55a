<?php
#[\NoDiscard]
function plain() { return 1; }
class Lock {
    #[\NoDiscard('as it may fail')]
    function take() { return true; }
}
#[\Deprecated('use NEW', since: '2.0')]
const OLD = 1;

plain();
(void) plain();
$kept = plain();
new Lock()->take();
for ($i = 0; $i < 2; $i++) echo OLD, "\n";
echo constant('OLD'), "\n";
