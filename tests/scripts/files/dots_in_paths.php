<?php
// PHP resolves a path that it opens by itself, and takes `name/..` out of it even if there is no such folder.
require __DIR__ . '/support.inc';
$folder = enter_scratch();
mkdir('real/inner', recursive: true);
symlink('real/inner', 'link');
symlink('absent/../file', 'indirect');
symlink('target', 'dangling');
symlink('loop', 'loop');
file_put_contents('file', 'top');
file_put_contents('real/file', 'inner');
file_put_contents('code.php', '<?php return basename(dirname(__FILE__)) === basename(getcwd());');

$names = [
    'absent/../file', 'absent/more/../../file', 'absent/./..//file', 'link/../file', 'absent/../link/../file',
    'link/absent/../../file', 'file/../file', 'file/', 'file/.', 'absent/../file/', 'indirect', 'loop', 'absent/../absent',
];
foreach ($names as $name) show($name, file_get_contents($name), file_exists($name));
show(file_get_contents("$folder/absent/../file"), file_get_contents("file://$folder/absent/../file"), file_get_contents("/absent/../..$folder/file"));
show(include 'absent/../code.php', include "$folder/absent/../code.php", include_once './absent/../code.php', count(get_included_files()));
show(stream_resolve_include_path('absent/../code.php'), parse_ini_file('absent/../file'), md5_file('absent/../file'));
show(file_put_contents('absent/../new', 'new'), copy('absent/../new', 'absent/../copy'), file_get_contents('copy'));
show(copy('absent/../new', 'new'), file_get_contents('new'));
show(file_put_contents('made/.', 'a'), is_file('made'), file_put_contents('unmade/', 'a'), (bool) fopen('dangling', 'x'), is_file('target'));
show((new SplFileObject('absent/../file'))->fgets(), stream_get_meta_data(fopen('absent/../file', 'r'))['uri']);
show(touch('absent/../touched'), unlink('absent/../file'), opendir('absent/..'), rename('absent/../file', 'other'));
show(mkdir('a/../b/c', recursive: true), is_dir('a'), is_dir('b/c'), mkdir('d/../e'), mkdir('f/./g//h/', recursive: true), is_dir('f/g/h'));
show(mkdir('link/../beside', recursive: true), is_dir('beside'), is_dir('real/beside'), mkdir('i/..', recursive: true), is_dir('i'));
show(mkdir('file/a/b', recursive: true), mkdir('', recursive: true), mkdir('b/c', recursive: true), mkdir('dangling/a', recursive: true));
show(symlink('file', 'absent/../symbolic'), is_link('symbolic'), link('file', 'absent/../hard'), link('absent/../file', 'hard'));
show(posix_access('absent/../file'), disk_free_space('absent/..') > 0, dirname(tempnam('real/../real', 'a')) === "$folder/real");
show(@fopen(str_repeat('a/', 3000), 'r'), @include './absent/..');
