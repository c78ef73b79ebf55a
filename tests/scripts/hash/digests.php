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

$names = 'md4 md5 sha1 sha224 sha256 sha384 sha512/224 sha512/256 sha512 sha3-224 sha3-256 sha3-384 sha3-512 ripemd128 ripemd160
    ripemd256 ripemd320 adler32 crc32 crc32b crc32c fnv132 fnv1a32 fnv164 fnv1a64 joaat murmur3a murmur3c murmur3f xxh32 xxh64 xxh3 xxh128';
$long = str_repeat("The quick brown fox \xff", 301);
foreach (preg_split('/\s+/', $names) as $name) {
    $context = hash_init($name);
    array_map(fn($piece) => hash_update($context, $piece), str_split($long, 37));
    $keyed = in_array($name, hash_hmac_algos()) ? hash_hmac($name, 'data', $long) : hash($name, 'abc', options: ['seed' => 42]);
    echo $name, ' ', substr(hash($name, ''), 0, 32), ' ', substr(hash($name, $long), -32), ' ', substr($keyed, 0, 16);
    echo hash_final($context) === hash($name, $long) && in_array($name, hash_algos()) ? "\n" : " differs in pieces\n";
}
$context = hash_init('SHA256', HASH_HMAC, 'key');
hash_update($context, 'a');
[$copy, $clone] = [hash_copy($context), clone $context];
hash_update($copy, 'b');
var_dump($context);
show(
    fn() => [hash_final($context), hash_final($copy), bin2hex(hash_final($clone, true))],
    fn() => hash_update($context, 'a'),
    fn() => [hash_pbkdf2('sha1', 'password', 'salt', 3), hash_pbkdf2('sha256', 'p', 's', 2, 71), bin2hex(hash_pbkdf2('md5', 'p', 's', 1, 20, true))],
    fn() => [bin2hex(hash_hkdf('sha256', 'key')), bin2hex(hash_hkdf('sha1', 'key', 45, 'info', 'salt'))],
    fn() => [hash_equals('a', 'a'), hash_equals('a', 'b'), hash_equals('a', 'ab')],
    fn() => hash_equals('1', 1),
    fn() => hash('what', ''),
    fn() => hash_hmac('crc32', '', ''),
    fn() => hash_init('md5', HASH_HMAC),
    fn() => hash_init('crc32', HASH_HMAC, 'key'),
    fn() => hash_pbkdf2('md5', '', '', 0),
    fn() => hash_hkdf('md5', 'key', 5000),
    fn() => new HashContext,
);
