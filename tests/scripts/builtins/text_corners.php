<?php
// Unusual arguments of functions on text and numbers.
function attempt(callable $action): void
{
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo get_class($error), ": ", $error->getMessage(), "\n";
    }
}

attempt(fn() => strtok(' '));
attempt(fn() => [strtok('one  ', ' '), strtok(' '), strtok(' ')]);
attempt(fn() => strtr('abc', 'a', null));
attempt(fn() => implode(['a'], null));
attempt(fn() => sprintf('%.s|%.x|%.f|%.1s', 'text', 255, 2.6, 'text'));
attempt(fn() => array_map('metaphone', ['number', 'lambda', 'comb']));
attempt(fn() => array_map('parse_url', ['/notes:', '//host:', ':']));
attempt(fn() => [intval('0o17', 0), intval('0o17', 8), intval('017', 0), octdec('0o17')]);
attempt(fn() => base_convert(str_repeat('f', 20), 16, 2));
attempt(fn() => preg_replace_callback_array(['strlen'], 'text'));
attempt(fn() => extract(['GLOBALS' => 1]));
$object = new stdClass;
attempt(function () use (&$object) {
    settype($object, 'string');
});
var_dump($object);

foreach ([0, 6, -1] as $width) {
    attempt(fn() => bin2hex(hebrev("\xf9\xec\xe5\xed (abc 12) \xe0\xe1.\nplain words here!", $width)));
}
attempt(fn() => [image_type_to_mime_type(IMAGETYPE_WEBP), image_type_to_mime_type(-1)]);
attempt(fn() => [image_type_to_extension(IMAGETYPE_JPEG), image_type_to_extension(3, false), image_type_to_extension(0)]);
attempt(fn() => [strptime('2019-07-08 09:10:11 left', '%Y-%m-%d %H:%M:%S'), @strptime('x', '%Y')]);

attempt(fn() => [setlocale(LC_ALL, 'C'), nl_langinfo(CODESET), nl_langinfo(ERA), setlocale(LC_CTYPE, 'none', 'C.UTF-8')]);
attempt(fn() => setlocale(LC_ALL, 0));
attempt(fn() => setlocale(LC_ALL, setlocale(LC_ALL, 0)) === setlocale(LC_ALL, 0));
attempt(fn() => setlocale(LC_ALL, new stdClass));

ob_start(null, 1);
$size = ob_get_status()['buffer_size'];
ob_end_clean();
echo $size, "\n";
