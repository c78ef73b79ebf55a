<?php
function show(callable ...$cases) {
    foreach ($cases as $case) {
        try {
            echo json_encode($case(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION | JSON_THROW_ON_ERROR), "\n";
        } catch (Throwable $error) {
            echo $error::class, ': ', $error->getMessage(), "\n";
        }
    }
}

enum Size: int { case Small = 1; }
enum Plain { case One; }
class Form {
    public int $count = 1;
    public $owner;
    private $secret = 'a b';
    function query() { return http_build_query($this); }
}
class Nothing implements Serializable {
    function serialize() { return null; }
    function unserialize($data) { echo unserialize($data)::class, "\n"; }
}
$form = new Form;
$form->owner = $form;
$nothing = new Nothing;
show(
    fn() => [http_build_query([$form, Size::Small], 'n'), $form->query()],
    fn() => http_build_query([Plain::One]),
    fn() => http_build_query(Size::Small),
    fn() => array_map(fn($mode) => [round(2.5, 0, $mode), round(-1.25, 1, $mode), round(1.1, mode: $mode)], RoundingMode::cases()),
    fn() => round(1, 0, Plain::One),
    function () use ($form) {
        $count = &$form->count;
        return [extract(['count' => '7']), $count, extract(['count' => 'many'])];
    },
    fn() => serialize([$nothing, $nothing, $form, $form]) === 'a:4:{i:0;N;i:1;N;' . substr(serialize([1, 2, $form, $form]), 21),
    fn() => unserialize('C:7:"Nothing":15:{O:4:"Form":0:{}}', ['allowed_classes' => ['Nothing']]),
    fn() => unserialize('C:7:"Nothing":15:{O:4:"Form":0:{}}'),
    fn() => [ini_set('unserialize_callback_func', 'strlen'), unserialize('O:4:"Gone":0:{}')::class],
    fn() => [ini_set('unserialize_callback_func', 'nowhere'), unserialize('O:4:"Gone":0:{}')],
);
