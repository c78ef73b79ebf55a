<?php
foreach (['[a-f&&[^cd]]', '[a[x-z]]', '[^\h|~]', '[[:punct:]]', '[[:xdigit:]]'] as $class) {
    echo $class, ' ', mb_ereg_replace($class, '', 'abcdefxyz|~$５'), "\n";
}
mb_ereg('(?<year>\d+)-(?<month>\d+)-(?<day>\d+)', '2024-05-06', $groups);
echo json_encode($groups), "\n";
