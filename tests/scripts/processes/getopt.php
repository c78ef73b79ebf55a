<?php
foreach ([
    '-a -b value -c rest', '-abvalue -cx -c=y', '-b=1 -b 2 -b3 -aa', '-a -- -b x', 'first -a', '-z -a - -b', '-b', '-1 -2x', '-b -a', '-a:a -a', '-b= x',
    '--flag --need x --may y', '--need=x --need= --may=y --may', '--flag=x --unknown --fla --need', '--need=a=b --12 -a --', '--may= --need=', '',
] as $line) {
    $rest = null;
    $code = 'array_shift($argv); echo json_encode([getopt("ab:c::12:", ["flag", "need:", "may::", 12], $rest), $rest]);';
    echo $line, ' => ', exec(escapeshellarg(PHP_BINARY) . ' -n -r ' . escapeshellarg($code) . " -- $line"), "\n";
}
var_dump(getopt('v', ['level:']));
