# Encrypts and signs in PHP for the openssl command to check, and the other way round.
source "$(dirname "$0")/support/common.bash"
export KEY=$(printf '%02x' {1..32}) IV=$(printf '%02x' {101..116})
seq 2000 >message
certificate theirs_rsa
openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out theirs_ec.key
for kind in rsa ec; do
  openssl pkey -in theirs_$kind.key -pubout -out theirs_$kind.pub
  openssl dgst -sha256 -sign theirs_$kind.key -out theirs_$kind.sig message
done
openssl enc -aes-256-cbc -K "$KEY" -iv "$IV" -in message -out theirs.cbc

php <<'PHP' | tee report
<?php
function check(string $what, bool $holds): void { echo $what, $holds ? ": yes\n" : ": NO\n"; }
[$key, $iv, $message] = [hex2bin(getenv('KEY')), hex2bin(getenv('IV')), file_get_contents('message')];

file_put_contents('ours.cbc', openssl_encrypt($message, 'aes-256-cbc', $key, OPENSSL_RAW_DATA, $iv));
check('CBC decrypts', openssl_decrypt(base64_encode(file_get_contents('theirs.cbc')), 'aes-256-cbc', $key, 0, $iv) === $message);
check('CBC refuses a cut message', openssl_decrypt('short', 'aes-256-cbc', $key, OPENSSL_RAW_DATA, $iv) === false);

$nonce = substr($iv, 0, openssl_cipher_iv_length('aes-256-gcm'));
file_put_contents('ours.gcm', $sealed = openssl_encrypt($message, 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $nonce, $tag, 'v1'));
echo 'GCM tag ', bin2hex($tag), "\n";
check('GCM decrypts', openssl_decrypt($sealed, 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $nonce, $tag, 'v1') === $message);
check('GCM refuses other data', openssl_decrypt($sealed, 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $nonce, $tag, 'v2') === false);
openssl_encrypt('', 'aes-256-gcm', $key, OPENSSL_RAW_DATA, $nonce, $tag, $message);
file_put_contents('ours.gmac', strtoupper(bin2hex($tag)) . "\n");

$kinds = ['rsa' => ['private_key_bits' => 2048], 'ec' => ['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']];
foreach ($kinds as $kind => $options) {
    [$public, $signature] = [openssl_pkey_get_public("file://theirs_$kind.pub"), file_get_contents("theirs_$kind.sig")];
    check("$kind verifies", openssl_verify($message, $signature, $public, OPENSSL_ALGO_SHA256) === 1);
    check("$kind refuses a change", openssl_verify("$message.", $signature, $public, 'sha256') === 0);
    $private = openssl_pkey_new($options);
    echo "$kind has ", openssl_pkey_get_details($private)['bits'], " bits\n";
    file_put_contents("ours_$kind.pub", openssl_pkey_get_details($private)['key']);
    openssl_pkey_export_to_file($private, "ours_$kind.key", 'sesame');
    openssl_sign($message, $signature, openssl_pkey_get_private("file://ours_$kind.key", 'sesame'), 'sha384');
    file_put_contents("ours_$kind.sig", $signature);
}
$certificate = file_get_contents('theirs_rsa.pem');
check('certificate is read', openssl_x509_parse($certificate)['subject'] === ['CN' => 'theirs_rsa']);
openssl_public_encrypt('a small secret', $sealed, $certificate, OPENSSL_PKCS1_OAEP_PADDING);
file_put_contents('ours.oaep', $sealed);
PHP
exits 1 grep ': NO' report

cmp ours.cbc theirs.cbc
# `openssl enc` has no GCM: its cipher text is CTR from block 2, and its tag over no text is GMAC.
openssl enc -d -aes-256-ctr -K "$KEY" -iv "${IV:0:24}00000002" -in ours.gcm | cmp - message
openssl mac -cipher AES-256-GCM -macopt "hexkey:$KEY" -macopt "hexiv:${IV:0:24}" -in message GMAC | cmp - ours.gmac
for kind in rsa ec; do
  openssl dgst -sha384 -verify ours_$kind.pub -signature ours_$kind.sig message
  has ours_$kind.key ENCRYPTED
  openssl pkey -in ours_$kind.key -passin pass:sesame -pubout | cmp - ours_$kind.pub
done
openssl pkeyutl -decrypt -inkey theirs_rsa.key -pkeyopt rsa_padding_mode:oaep -in ours.oaep | grep -x 'a small secret'
