<?php
set_error_handler(fn ($level, $message) => print("warning: $message\n"));
[$key, $text] = [hash('sha256', 'key', true), 'a message of more than one block'];
foreach (['aes-128-cbc', 'AES-192-CTR', 'aes-256-ecb', 'aes256'] as $cipher) {
    $iv = substr($key, 0, openssl_cipher_iv_length($cipher));
    echo $sealed = openssl_encrypt("$text.", $cipher, $key, 0, $iv), ' ', openssl_decrypt($sealed, $cipher, $key, 0, $iv), "\n";
}
foreach ([[12, 16], [16, 12], [8, 4]] as [$ivLength, $tagLength]) {
    $iv = substr($key, 0, $ivLength);
    $sealed = openssl_encrypt($text, 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $iv, $tag, 'extra', $tagLength);
    $open = fn ($tag, $extra) => openssl_decrypt($sealed, 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $iv, $tag, $extra);
    echo bin2hex($sealed . $tag), json_encode([$open($tag, 'extra'), $open($tag, 'other'), $open(~$tag, 'extra'), $open('', 'extra')]), "\n";
}
var_dump(
    openssl_encrypt('x', 'aes-128-cbc', 'short', 0, 'iv'),
    openssl_encrypt('x', 'nonsense', $key),
    openssl_decrypt(str_repeat('a', 16), 'aes-128-ecb', $key, OPENSSL_RAW_DATA),
    openssl_digest('a', 'SHA512-256'),
    bin2hex(openssl_pbkdf2('password', 'salt', 20, 10, 'sha256')),
    strlen(openssl_random_pseudo_bytes(9)),
);
