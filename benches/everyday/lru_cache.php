<?php
// A least-recently-used cache in front of a repository, under a skewed load.
declare(strict_types=1);

final class Entry
{
    public ?Entry $newer = null;
    public ?Entry $older = null;

    public function __construct(public readonly string $key, public mixed $value) {}
}

final class LruCache
{
    /** @var array<string, Entry> */
    private array $entries = [];
    private ?Entry $newest = null;
    private ?Entry $oldest = null;
    public int $hits = 0;
    public int $evictions = 0;

    public function __construct(private readonly int $capacity) {}

    public function remember(string $key, callable $load): mixed
    {
        if (isset($this->entries[$key])) {
            $entry = $this->entries[$key];
            $this->hits++;
            $this->unlink($entry);
        } else {
            if (count($this->entries) >= $this->capacity) {
                $victim = $this->oldest;
                $this->unlink($victim);
                unset($this->entries[$victim->key]);
                $this->evictions++;
            }
            $entry = $this->entries[$key] = new Entry($key, $load());
        }
        $this->pushNewest($entry);
        return $entry->value;
    }

    private function unlink(Entry $entry): void
    {
        if ($entry->newer === null) {
            $this->newest = $entry->older;
        } else {
            $entry->newer->older = $entry->older;
        }
        if ($entry->older === null) {
            $this->oldest = $entry->newer;
        } else {
            $entry->older->newer = $entry->newer;
        }
        $entry->newer = $entry->older = null;
    }

    private function pushNewest(Entry $entry): void
    {
        $entry->older = $this->newest;
        if ($this->newest !== null) {
            $this->newest->newer = $entry;
        }
        $this->newest = $entry;
        $this->oldest ??= $entry;
    }
}

final class Users
{
    public function __construct(private readonly LruCache $cache) {}

    public function find(int $id): array
    {
        return $this->cache->remember("user:$id", fn(): array => ['id' => $id, 'name' => "User $id", 'score' => $id % 97]);
    }
}

$cache = new LruCache(2000);
$users = new Users($cache);
$seed = 7;
$total = 0;
for ($request = 0; $request < 3_000_000; $request++) {
    $seed = ($seed * 1103515245 + 12345) % 2147483648;
    $id = intdiv($seed, 256) % ($request % 4 === 0 ? 20000 : 1200);
    $total += $users->find($id)['score'];
}
printf("total %d, hits %d, evictions %d\n", $total, $cache->hits, $cache->evictions);
