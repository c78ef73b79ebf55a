<?php
$settings = ['$1$abc', '$1$abcdefghijk$x', '$5$rounds=10$a', '$5$rounds=1000$a b$', '$6$abcdefghijklmnopqrs', '$6$',
    '$5$rounds=5000$a', '$5$rounds=x$a', 'ab', 'a!', 'a', '_J9..rasm', '_J9..ra', '$9$abc'];
foreach ($settings as $setting) {
    $hash = crypt("pässword12\0x", $setting);
    echo $setting, ' ', $hash, ' ', json_encode([password_verify('pässword12', $hash), password_verify('other', $hash)]), "\n";
}

$stored = '$argon2id$v=19$m=64,t=3,p=1$orhCWRjSgZzBQFnTrbOWog$MoLQMMwn3tBEVcu1EOOnt9QOyRRK0I8G2SiG5AnSY8I';
echo json_encode([password_verify('a', $stored), password_verify('b', $stored), password_verify('a', substr($stored, 0, 40))]), "\n";
$costs = ['memory_cost' => 32, 'time_cost' => 3];
foreach ([PASSWORD_ARGON2I, PASSWORD_ARGON2ID] as $algorithm) {
    $hash = password_hash("with\0zero", $algorithm, $costs);
    echo strlen($hash), json_encode([
        password_get_info($hash),
        password_verify("with\0zero", $hash),
        password_verify('with', $hash),
        password_needs_rehash($hash, $algorithm, $costs),
        password_needs_rehash($hash, $algorithm),
        password_needs_rehash($hash, PASSWORD_BCRYPT),
    ]), "\n";
}
foreach ([['memory_cost' => 1], ['time_cost' => 0]] as $options) {
    try {
        password_hash('a', PASSWORD_ARGON2ID, $options);
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
echo implode(' ', password_algos()), "\n";
