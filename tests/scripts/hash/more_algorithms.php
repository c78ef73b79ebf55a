<?php
$algorithms = ['md2', 'whirlpool', 'tiger128,3', 'tiger192,3', 'gost', 'gost-crypto'];
foreach ($algorithms as $algorithm) {
    echo $algorithm, ' ', hash($algorithm, 'abc'), ' ', crc32(hash_hmac($algorithm, 'abc', str_repeat('k', 70))), "\n";
}

// A checksum goes on from a copy of its state.
foreach (['adler32', 'crc32', 'crc32c', 'fnv1a64'] as $algorithm) {
    $context = hash_init($algorithm);
    hash_update($context, str_repeat("\xff", 6000));
    $copy = hash_copy($context);
    hash_update($copy, 'more');
    echo $algorithm, ' ', hash_final($context), ' ', hash_final($copy), "\n";
}

echo crypt('ascii', '$2x$04$abcdefghijklmnopqrstuu'), "\n";
echo json_encode(password_get_info('$argon2id$v=19$m=64,t=3,p=1$c2FsdHNhbHQ$aGFzaA')), "\n";
