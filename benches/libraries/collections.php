<?php // Needs Debian's php-illuminate-collections. Builds sales reports with Laravel's eager and lazy collections.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Illuminate/Collections/autoload.php';
require __DIR__ . '/shared.inc';

use Illuminate\Support\{Arr, Collection, LazyCollection};

class Sale
{
    public function __construct(public int $id, public array $customer, public string $status, public int $day, public Collection $lines)
    {
    }

    public function total(): int
    {
        return $this->lines->sum(fn ($line) => $line['cents'] * $line['quantity']);
    }
}

function sale(int $id): Sale
{
    $customer = ['name' => 'customer' . rnd(80), 'address' => ['country' => pick(['CH', 'DE', 'FR', 'JP', 'US', 'BR'])]];
    $lines = Collection::times(1 + rnd(5), fn () => ['sku' => 'SKU-' . rnd(120), 'cents' => 100 + rnd(9000), 'quantity' => 1 + rnd(4),
        'tags' => [pick(['book', 'toy', 'food']), pick(['new', 'sale', 'gift'])]]);
    return new Sale($id, $customer, pick(['paid', 'paid', 'shipped', 'open', 'refunded']), 1 + rnd(30), $lines);
}

$reports = (int) ($argv[1] ?? 40);
$bytes = 0;
$digest = '';
for ($i = 0; $i < $reports; $i++) {
    $sales = Collection::times(400, sale(...));
    [$settled, $pending] = $sales->where('status', '!=', 'refunded')->partition(fn ($sale) => $sale->status !== 'open');
    $json = collect([
        'countries' => $settled->groupBy('customer.address.country')->sortKeys()->map(fn ($group) => [
            'count' => $group->count(), 'total' => $group->sum->total(), 'median' => $group->map->total()->median(),
        ]),
        'best' => $settled->flatMap->lines->groupBy('sku')->map->sum('quantity')->sortDesc()->take(10),
        'customers' => $settled->sortBy([['customer.name', 'asc'], ['day', 'desc']])->unique('customer.name')->pluck('id', 'customer.name'),
        'tags' => $sales->pluck('lines.*.tags')->flatten()->countBy(),
        'late' => $pending->whereBetween('day', [1, 15])->sortByDesc(fn ($sale) => $sale->total())->keyBy('id')
            ->map(fn ($sale) => Arr::dot($sale->customer)),
        'weeks' => $sales->mapToGroups(fn ($sale) => [intdiv($sale->day, 7) => $sale->lines->max('cents')])->map->avg(),
        'batches' => LazyCollection::make($sales)->whereIn('status', ['paid', 'open'])->flatMap(fn ($sale) => $sale->lines)
            ->reject(fn ($line) => $line['cents'] < 1000)->map(fn ($line) => Arr::only($line, ['sku', 'quantity']))
            ->chunk(25)->map(fn ($batch) => $batch->pluck('sku')->unique()->implode(','))->take(20)->collect(),
    ])->toJson();
    $bytes += strlen($json);
    $digest = md5($digest . $json);
}
echo "reports $reports, json $bytes bytes\n$digest\n";
