<?php
require __DIR__ . '/support.inc';
enter_scratch();
mkdir('dir/sub', recursive: true);
foreach (['a.txt', 'b.txt', 'B.txt', '^.txt', '!.txt', '].txt', '-.txt', '.hidden', 'é.txt', '[a', 'a*b', 'a\\b', '{}', '{a}', 'dir/c', 'dir/.d', 'dir.x', 'dir/sub/e'] as $name) touch($name);
symlink('absent', 'dangling');
symlink('dir', 'link');

$patterns = [
    '[^a].txt', '[!a].txt', '[]].txt', '[!]].txt', '[a-].txt', '[b-a].txt', '[[:upper:]].txt', '[[:alpha:][:punct:]].txt', '[[:none:]].txt',
    '[[:alpha].txt', '[[.a.]].txt', '[[=a=]].txt', '[a', '[', '[]', '[!]', '[\\]].txt', '[a\\-c].txt', '?.txt', '??.txt', '[é].txt', '[é][é].txt', '*', '.*', '?hidden', '[.]hidden', '\\.h*',
    'a\\*b', 'a\\b', 'a\\\\b', 'a\\', '*/', '*/*', '*//c', 'dir/.*', '**/e', '*/*/e', 'd*/../a.txt', './a*', 'dir/', 'dir//', 'a.txt/', 'a.t*/', 'dir\\/c', 'd[/]c', 'dangling', 'dang*', 'absent', '', '~', '/de[v]', '//de[v]',
];
foreach ($patterns as $pattern) echo $pattern, ' ', json_encode(glob($pattern), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n";
foreach (['{b,a}.txt', '{a,{b,B}}.txt', '{a,a}.txt', '{}', '{a}', '\\{a}', '{a', '{a,b.txt', '{[,}],a}.txt', '{,a}.txt', '{absent,a.txt}', '{}{a,b}*', 'a{}.txt', '{dir,link}/{c,sub}'] as $pattern) {
    show($pattern, glob($pattern, GLOB_BRACE), glob($pattern, GLOB_BRACE | GLOB_NOCHECK));
}
show(glob('[dl]*', GLOB_MARK), glob('*/', GLOB_MARK), glob('dir', GLOB_MARK), glob('*', GLOB_ONLYDIR), glob('absent*', GLOB_ONLYDIR | GLOB_NOCHECK));
show(glob('a\\b', GLOB_NOESCAPE), glob('a\\*', GLOB_NOESCAPE), glob('no\\*', GLOB_NOCHECK), glob('', GLOB_NOCHECK), glob('absent/*', GLOB_ERR), glob('a.txt/*', GLOB_ERR), glob('*/*', GLOB_ERR));
show(scandir('glob://[^a].txt'), array_keys(iterator_to_array(new GlobIterator('dir/[^c]'))));

$cases = [
    ['caf?.txt', 'café.txt'], ['caf??.txt', 'café.txt'], ['[éè]t*', 'été'], ['[à-ü]', 'é'], ['[!é]', 'è'], ['[^a]', 'b'], ['[[:alpha:]]', 'é'], ['[[:upper:]]', 'É'],
    ['[[:punct:]]', '€'], ['[[:digit:]]', '٣'], ['?', "\xff"], ['é?', "é\xff"], ['É', 'é', FNM_CASEFOLD], ['?', '日'], ['*', '.é', FNM_PERIOD], ['é*', 'é/a', FNM_PATHNAME],
];
foreach ([null, 'C', 'C.UTF-8'] as $locale) {
    if ($locale) setlocale(LC_ALL, $locale);
    show($locale, implode(array_map(fn($case) => (int) fnmatch(...$case), $cases)));
}
