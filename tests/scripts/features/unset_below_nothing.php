<?php
// Unsetting below a missing element changes nothing, frees its keys, and still warns of a bad one.
class Catalogue
{
    public array $messages = ['known' => ['k1' => 1, 'k2' => 2]];

    public function forget(string $domain, int $number): void
    {
        unset($this->messages[$domain]["k$number"], $this->messages["$domain!"]["k$number"][$number]);
    }
}

$catalogue = new Catalogue;
$before = $catalogue->messages;
for ($round = 0; $round < 300; $round++) {
    $catalogue->forget($round == 299 ? 'known' : 'unknown', $round % 2);
}
echo json_encode([$before, $catalogue->messages]), "\n";
unset($before['unknown'][$undefined]);
echo json_encode($before), "\n";
