<?php
set_error_handler(fn ($level, $message) => print("warning: $message\n"));
$certificate = <<<'PEM'
-----BEGIN CERTIFICATE-----
MIICgzCCAgqgAwIBAgIUXRb9fI6rPn7HkT8zXNprz/9A/bIwCgYIKoZIzj0EAwIw
TzELMAkGA1UEBhMCREUxFDASBgNVBAoMC1NvbWUgIFRoaW5nMQowCAYDVQQLDAF4
MQowCAYDVQQLDAF5MRIwEAYDVQQDDAlsb2NhbGhvc3QwIBcNMjYxMjMxMTIxNzA0
WhgPMjA1MTA4MjIxMjE3MDRaME8xCzAJBgNVBAYTAkRFMRQwEgYDVQQKDAtTb21l
ICBUaGluZzEKMAgGA1UECwwBeDEKMAgGA1UECwwBeTESMBAGA1UEAwwJbG9jYWxo
b3N0MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAECcCcG9Z6yFLl24UD/WIkjNHjlBuj
1UWKqAYtZI9pnkmFRSpZEgkjUauQMUsUnyjRoYC4bhPQ1P4SNE/kG37XzHX843io
3PwGcU/QYJFCviOgCLtkVd4PU9y4NdDv3hMZo4GkMIGhMB0GA1UdDgQWBBR10Mh0
hEeca8/lmWTV0hHYze+GSDAfBgNVHSMEGDAWgBR10Mh0hEeca8/lmWTV0hHYze+G
SDAPBgNVHRMBAf8EBTADAQH/MCwGA1UdEQQlMCOCCWxvY2FsaG9zdIcEfwAAAYcQ
AAAAAAAAAAAAAAAAAAAAATALBgNVHQ8EBAMCAoQwEwYDVR0lBAwwCgYIKwYBBQUH
AwEwCgYIKoZIzj0EAwIDZwAwZAIwCJ9lQVNrXQjs6ZAy6f7JqHCODzCnEhpkP1Ny
LxRC0jhpj22n9rZPgRz1m2Wq7JgpAjB4KidGljzSvSkjBb736nysY91H1W8cckPe
Pk+BuaYWboLSz5RUY2ZQ6NCzjphacSs=
-----END CERTIFICATE-----
PEM;
echo json_encode(openssl_x509_parse(str_replace("\n", "\r\n", "text before\n$certificate")), JSON_PRETTY_PRINT), "\n";
echo openssl_x509_fingerprint($certificate, 'sha256'), ' ', openssl_x509_verify($certificate, $certificate), "\n";
echo openssl_pkey_get_details(openssl_pkey_get_public($certificate))['key'];

$curve = fn (string $name) => ['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => $name];
foreach ([$curve('prime256v1'), $curve('secp521r1'), ['private_key_bits' => 1024]] as $options) {
    $private = openssl_pkey_new($options);
    ['key' => $public, 'bits' => $bits] = $details = openssl_pkey_get_details($private);
    openssl_pkey_export($private, $exported);
    echo $bits, json_encode(array_keys($details['rsa'] ?? $details['ec']));
    foreach ([OPENSSL_ALGO_SHA1, 'sha512'] as $digest) {
        openssl_sign('text', $signature, $exported, $digest);
        echo ' ', openssl_verify('text', $signature, $public, $digest), openssl_verify('other', $signature, $public, $digest);
    }
    echo "\n";
}
foreach ([OPENSSL_PKCS1_PADDING, OPENSSL_PKCS1_OAEP_PADDING] as $padding) {
    openssl_public_encrypt('small', $sealed, $public, $padding);
    openssl_private_decrypt($sealed, $plain, $private, $padding);
    echo $plain, ' ', strlen($sealed), "\n";
}
openssl_private_encrypt("a\0b", $sealed, $private);
openssl_public_decrypt($sealed, $plain, $public);
var_dump(bin2hex($plain), openssl_public_encrypt(str_repeat('a', 200), $sealed, $public), openssl_sign('text', $signature, 'no key'));
[$own, $other] = [openssl_pkey_new($curve('secp384r1')), openssl_pkey_new($curve('secp384r1'))];
$shared = fn ($own, $other) => openssl_pkey_derive(openssl_pkey_get_details($other)['key'], $own);
var_dump($shared($own, $other) === $shared($other, $own), openssl_x509_check_private_key($certificate, $own), openssl_x509_parse('none'));
