<?php // Filling private properties through ReflectionProperty and reading them back.
class U
{
    private int $id;
    private string $name;
    protected ?float $score = null;
    private array $tags = [];
}
$rc = new ReflectionClass(U::class);
$ps = $rc->getProperties();
$t = 0;
for ($i = 0; $i < 1100000; $i++) {
    $row = ['id' => $i, 'name' => 'n', 'score' => 1.5, 'tags' => []];
    $o = $rc->newInstanceWithoutConstructor();
    foreach ($ps as $p) {
        $p->setValue($o, $row[$p->getName()]);
    }
    $t += $ps[0]->getValue($o) & 1;
}
echo $t, "\n";
