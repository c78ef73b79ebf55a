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

class Counter implements Random\Engine {
    private int $count = 0;
    function generate(): string { return substr(md5((string) $this->count++, true), 0, 3); }
}
class Stuck implements Random\Engine {
    function __construct(private string $bytes) {}
    function generate(): string { return $this->bytes; }
}
$engines = [
    new Random\Engine\Mt19937(42), new Random\Engine\PcgOneseq128XslRr64(42), new Random\Engine\Xoshiro256StarStar(42),
    new Random\Engine\PcgOneseq128XslRr64('0123456789abcdef'), new Random\Engine\Xoshiro256StarStar(str_repeat('seed', 8)), new Counter,
];
foreach ($engines as $engine) {
    $random = new Random\Randomizer($engine);
    show(
        fn() => [bin2hex($engine->generate()), $random->nextInt(), $random->getInt(1, 100), $random->getInt(PHP_INT_MIN, 5), $random->nextFloat()],
        fn() => array_map(fn($boundary) => [$random->getFloat(0, 10, $boundary), $random->getFloat(-7.5, 1, $boundary)], Random\IntervalBoundary::cases()),
        fn() => [bin2hex($random->getBytes(11)), $random->getBytesFromString('abcde', 9), $random->getBytesFromString(str_repeat('xyz', 99), 4)],
        fn() => [$random->shuffleArray(range(1, 6)), $random->shuffleBytes('abcdef'), $random->pickArrayKeys(range(0, 9), 3), $random->pickArrayKeys(['a' => 1, 'b' => 2], 1)],
        fn() => [md5(serialize($random)), unserialize(serialize($random))->nextInt(), bin2hex((clone $engine)->generate()), $random->nextInt()],
    );
}
$engines[1]->jump(1234567);
$engines[2]->jump();
$engines[4]->jumpLong();
var_dump($engines[1], $engines[2], $engines[4]);
$random = new Random\Randomizer;
show(
    fn() => [$random->engine::class, $random->getInt(3, 3), strlen($random->getBytes(9)), strlen(random_bytes(3)), random_int(-1, -1)],
    fn() => $random->getInt(2, 1),
    fn() => $random->getFloat(1, 1),
    fn() => $random->getFloat(0, INF),
    fn() => $random->pickArrayKeys([1], 2),
    fn() => $random->engine = new Counter,
    fn() => serialize($random),
    fn() => clone $random,
    fn() => new Random\Randomizer(new Stuck(''))->nextInt(),
    fn() => new Random\Randomizer(new Stuck("\xff"))->getInt(0, 2),
    fn() => new Random\Engine\Xoshiro256StarStar('short'),
    fn() => new Random\Engine\Xoshiro256StarStar(str_repeat("\0", 32)),
    fn() => unserialize('O:21:"Random\Engine\Mt19937":2:{i:0;a:0:{}i:1;a:0:{}}'),
);
mt_srand(7);
$list = range(1, 8);
show(fn() => [mt_rand(), mt_rand(1, 1000), rand(), rand(1, 6), rand(10, 1), shuffle($list), $list, array_rand($list, 6), str_shuffle('abcdef')]);
