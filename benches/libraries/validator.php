<?php // Needs Debian's php-symfony-validator. Validates generated orders against constraints given as attributes.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Symfony/Component/Validator/autoload.php';
require __DIR__ . '/shared.inc';

use Symfony\Component\Validator\{Constraints as Assert, Context\ExecutionContextInterface, Validation};

function mostly(mixed $good, mixed ...$bad): mixed
{
    return rnd(12) ? $good : pick($bad);
}

class Line
{
    public function __construct(
        #[Assert\NotBlank, Assert\Regex('/^[A-Z]{2}-\d{1,5}$/')] private string $sku,
        #[Assert\Type('int'), Assert\Range(min: 1, max: 50)] private mixed $quantity,
        #[Assert\Positive, Assert\DivisibleBy(5)] public int $cents,
        #[Assert\Isbn] public ?string $isbn,
    ) {}
}

class Order
{
    #[Assert\Uuid] public string $id;
    #[Assert\NotBlank, Assert\Email(mode: 'html5'), Assert\Length(max: 60)] public string $email;
    #[Assert\Choice(['new', 'paid', 'shipped'])] public string $status;
    #[Assert\Url] public string $callback;
    #[Assert\Date] public string $day;
    #[Assert\Iban(groups: ['payment'])] public string $iban;
    #[Assert\Luhn(groups: ['payment'])] public string $card;
    #[Assert\All([new Assert\NotBlank(), new Assert\Length(min: 3)]), Assert\Unique] public array $tags;
    #[Assert\Collection(['city' => new Assert\NotBlank(), 'zip' => new Assert\Type('digit')])] public array $address;
    #[Assert\Valid, Assert\Count(min: 1, max: 6)] public array $lines = [];

    #[Assert\Callback]
    public function checkTotal(ExecutionContextInterface $context): void
    {
        if (($total = array_sum(array_column($this->lines, 'cents'))) > 30000) {
            $context->buildViolation('{{ total }} is over the limit.', ['{{ total }}' => $total])->atPath('lines')->addViolation();
        }
    }
}

$orders = (int) ($argv[1] ?? 3000);
$validator = Validation::createValidatorBuilder()->enableAnnotationMapping(true)->getValidator();
$violations = 0;
$digest = '';
for ($i = 0; $i < $orders; $i++) {
    $order = new Order();
    $order->id = mostly(sprintf('%08x-7d1c-4b6a-9f00-%012x', rnd(1 << 30), $i), "order-$i", '00000000-0000-9000');
    $order->email = mostly("user$i@example.org", '', "user$i at example.org");
    $order->status = mostly(pick(['new', 'paid', 'shipped']), 'lost');
    $order->callback = mostly('https://shop' . rnd(99) . ".example.org/hook?order=$i", 'ftp://example.org', '/hook');
    $order->day = sprintf('2024-%02d-%02d', 1 + rnd(12), 1 + rnd(31));
    $order->iban = mostly(pick(['DE89 3704 0044 0532 0130 00', 'GB82WEST12345698765432']), 'DE89370400440532013001', 'XX12');
    $order->card = mostly('4111111111111111', '411111111111' . rnd(9999));
    $order->tags = array_map(fn () => mostly('tag' . rnd(40), '', 'x'), range(0, rnd(3)));
    $order->address = mostly(['city' => mostly('Zürich', ''), 'zip' => mostly('80' . rnd(99), 'SW1')], ['town' => 'Bern']);
    for ($n = rnd(8); $n > 0; $n--) {
        $order->lines[] = new Line(mostly('AB-' . rnd(9999), '', 'ab'), mostly(1 + rnd(50), 0, '3', 2.5),
            mostly(5 + 5 * rnd(2000), -5, 199), rnd(4) ? null : mostly('978-3-16-148410-0', '0-306-40615-3'));
    }
    $found = $validator->validate($order, null, rnd(2) ? ['Default', 'payment'] : null);
    $violations += count($found);
    $digest = md5($digest . $found);
}
echo "orders $orders, violations $violations\n$digest\n";
