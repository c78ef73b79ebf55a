<?php
$root = posix_getpwuid(0);
echo json_encode([array_keys($root), $root['name'], $root['uid'], posix_getpwnam('root') === $root]), "\n";
$group = posix_getgrgid(0);
echo json_encode([array_keys($group), $group['gid'], posix_getgrnam($group['name']) === $group]), "\n";
var_dump(posix_getpwnam('no such user'), posix_getpwnam("\xff"), posix_getgrnam(''), posix_getpwuid(-5), posix_errno());
