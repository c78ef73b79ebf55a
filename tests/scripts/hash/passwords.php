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

$hash = password_hash('secret', PASSWORD_DEFAULT, ['cost' => 4]);
show(
    fn() => [strlen($hash), password_verify('secret', $hash), password_verify('Secret', $hash), password_verify('a', 'a')],
    fn() => [password_get_info($hash), password_get_info('x')],
    fn() => [password_needs_rehash($hash, PASSWORD_BCRYPT), password_needs_rehash($hash, null, ['cost' => 4])],
    fn() => [crypt('pässword', '$2y$04$abcdefghijklmnopqrstuv'), crypt(str_repeat('x', 80), '$2b$05$abcdefghijklmnopqrstuu')],
    fn() => [crypt('a', '$2y$03$abcdefghijklmnopqrstuv'), crypt('a', '*0')],
    fn() => password_hash('a', PASSWORD_BCRYPT, ['cost' => 3]),
    fn() => password_hash("a\0", PASSWORD_BCRYPT),
    fn() => password_hash('a', 'what'),
);
