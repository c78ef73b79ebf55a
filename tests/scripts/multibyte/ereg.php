<?php
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE), "\n"; }
function attempt(callable $work) {
    try { show($work()); } catch (Throwable $thrown) { echo $thrown::class, ': ', $thrown->getMessage(), "\n"; }
}

echo "-- settings\n";
show(mb_regex_encoding(), mb_regex_set_options(), mb_regex_set_options('ix'), mb_regex_set_options());
show(mb_ereg('É t', 'ét'), mb_regex_set_options('m'), mb_regex_set_options('s'), mb_regex_set_options('pr'));
show(mb_regex_encoding('utf8'), mb_regex_encoding());
attempt(fn() => mb_regex_encoding('nonsense'));
attempt(fn() => mb_regex_set_options('q'));

echo "-- matching\n";
show(mb_ereg('(é+)(x)?(y*)(t)', 'aééte', $groups), $groups);
show(mb_ereg('\w+ (?<rest>\d*)', 'größe x', $groups), $groups);
show(mb_ereg('(a)(?<b>b)', 'ab', $groups), $groups);
show(mb_ereg('z', 'abc', $groups), $groups, mb_eregi('ÉTÉ', 'un été'), mb_ereg('a', "a\xff"));
show(mb_ereg('a.b', "a\nb"), mb_ereg('^b', "a\nb"), mb_ereg('a$', "a\nb"), mb_ereg('\h+', 'xyz 1f', $groups), $groups);
show(mb_ereg('[\h]\H', 'zzfz', $groups), $groups, mb_ereg('\\\\h', '\h'), mb_ereg('\u00e9', 'é'), mb_ereg('(?m:a.b)', "a\nb"));
show(mb_ereg_match('b', 'ab'), mb_ereg_match('a', 'ab'), mb_ereg_match('A', 'ab', 'i'), mb_ereg_match('a.b', "a\nb", ''));
attempt(fn() => mb_ereg('', 'a'));
show(@mb_ereg('(', 'a'), @mb_ereg("\xff", 'a'));

echo "-- replacing\n";
show(mb_ereg_replace('(é)(x)?', '[\0|\1|\2|\3|\\\\|\a]', 'été'), mb_eregi_replace('É', 'e', 'Été'));
show(mb_ereg_replace('(?<v>[aé])', "\\k<v>\\k'v'\\k<none>\\k<0>", 'café'), mb_ereg_replace('a', '\\', 'bab'));
show(mb_ereg_replace('x*', '-', 'abxc'), mb_ereg_replace('', '-', 'ab'), mb_ereg_replace('^', '>', "a\nb", 'm'));
show(mb_ereg_replace('^\s+|\s+$', '', "\u{3000} a b \n"), mb_ereg_replace('a', 'b', "\xff"), @mb_ereg_replace('(', '', 'a'));
show(mb_ereg_replace_callback('(\w)(\d)?', fn($groups) => json_encode($groups, JSON_UNESCAPED_UNICODE), 'é1 b'));
show(mb_ereg_replace_callback('(?<n>\d)(x)?', fn($groups) => json_encode($groups), 'a1'));

echo "-- splitting\n";
show(mb_split('\s+', "a \u{3000}é b"), mb_split(',', 'a,,b,'), mb_split(',', 'a,b,c', 2), mb_split(',', 'a,b,c', 1));
show(mb_split(',', 'a,b,c', 0), mb_split(',', ''), mb_split('', 'abc'), mb_split('x*', 'axb'), mb_split(',', "\xff"));
show(@mb_split('$', 'ab'), mb_split('[]a]', 'b]cad'), mb_split('[[:space:]]', 'a b'));
show(mb_split('(?=b)', 'abab'), mb_split('\B', 'abc'));

echo "-- searching\n";
attempt(fn() => mb_ereg_search());
attempt(fn() => mb_ereg_search('a'));
show(mb_ereg_search_getregs(), mb_ereg_search_init('é1 ü22 x', '(\w)(\d+)(z)?()'), mb_ereg_search_getpos());
show(mb_ereg_search(), mb_ereg_search_getregs(), mb_ereg_search_getpos());
show(mb_ereg_search_pos(), mb_ereg_search_regs(), mb_ereg_search_getpos(), mb_ereg_search_getregs());
show(mb_ereg_search_setpos(-1), mb_ereg_search_regs('(?<letter>X)', 'i'), mb_ereg_search_setpos(0), mb_ereg_search_pos('y*'), mb_ereg_search_getpos());
attempt(fn() => mb_ereg_search_setpos(99));
attempt(fn() => mb_ereg_search_init('a', ''));
show(mb_ereg_search_init("a\xff"), mb_ereg_search_getpos());

echo "-- numbers beside names\n";
show(mb_ereg_replace('(?<v>a)', '\0\1\k<1>', 'a'), mb_ereg_replace('(a)', '\k<1>\k<0>\k<2>', 'a'));
