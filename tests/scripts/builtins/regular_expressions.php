<?php
require __DIR__ . '/attempt.inc';

foreach ([0, PREG_OFFSET_CAPTURE, PREG_UNMATCHED_AS_NULL] as $flags) {
    attempt(fn() => [preg_match('/(?<first>a)(x)?(b)(y)?/', 'cab', $groups, $flags), $groups]);
    attempt(fn() => [preg_match_all('/(?<n>\d)(x)?/', '1x 2', $groups, $flags), $groups]);
    attempt(fn() => [preg_match_all('/(\d)(x)?/', '1x 2', $groups, $flags | PREG_SET_ORDER), $groups]);
}
attempt(fn() => [preg_match('/b/A', 'ab', offset: 1), preg_match('{a{2}}i', 'AA'), preg_match('/a/', 'ab', $groups, 0, -1), $groups]);
attempt(fn() => [preg_match('/a(*MARK:here)/', 'a', $groups), $groups], fn() => preg_match('/a/', 'a', $groups, 7));
attempt(fn() => [preg_replace('/(a)(b)?/', '[$2\1${1}0\\\\\$1$9$]', 'ab a', -1, $count), $count]);
attempt(fn() => [preg_replace('/a*/', '-', 'baac'), preg_replace('//u', '|', 'éa'), preg_replace('/a/', 'b', 'aaa', 2)]);
attempt(fn() => preg_replace(['/a/', '/b/'], ['b'], ['x' => 'ab', 5]), fn() => preg_filter('/a/', 'b', ['a', 'c']), fn() => preg_replace('/a/', [], 'a'));
attempt(fn() => preg_replace_callback('/\d+/', fn($match) => preg_replace('/\d+/', '<$0>', $match[0] * 2), '1 22'));
attempt(fn() => preg_replace_callback_array(['/a/' => fn() => 'b', '/b/' => fn() => 'c'], 'ab'));
attempt(fn() => [preg_split('//', 'ab'), preg_split('/,/', 'a,,b,c', 2, PREG_SPLIT_NO_EMPTY), preg_split('/(-)/', 'a-b', -1, 6), preg_split('/\b/', 'a b')]);
attempt(fn() => [preg_grep('/^\d$/', [1, 'a', 22]), preg_grep('/a/', ['a', 'b'], PREG_GREP_INVERT), preg_quote("a.b/#\0-\n", '/')]);

foreach (['', 'abc', '/a', '(a', '/a/q', '/(/'] as $pattern) {
    attempt(fn() => [preg_match($pattern, 'a'), preg_last_error_msg()]);
}
attempt(fn() => [preg_match('/./u', "\xff"), preg_last_error(), preg_match('/./u', 'é', offset: 1), preg_last_error(), preg_match('/./', 'a', offset: 2)]);
attempt(fn() => [preg_match('/(?:\D+|<\d+>)*[!?]/', 'foobar foobar foobar'), preg_last_error_msg()]);
attempt(fn() => [preg_replace('/^(foo)+$/', '', str_repeat('foo', 1 << 20)), preg_last_error_msg()]);
