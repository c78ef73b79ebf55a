<?php
// Immutable integers of any size: factorials, Fibonacci numbers and powers.
declare(strict_types=1);

final class Natural
{
    private const BASE = 10_000_000;

    /** @param list<int> $limbs least significant first */
    private function __construct(private readonly array $limbs) {}

    public static function of(int $value): self
    {
        return new self($value < self::BASE ? [$value] : [$value % self::BASE, intdiv($value, self::BASE)]);
    }

    public function plus(self $other): self
    {
        $sum = [];
        $carry = 0;
        for ($i = 0, $length = max(count($this->limbs), count($other->limbs)); $i < $length || $carry; $i++) {
            $digit = ($this->limbs[$i] ?? 0) + ($other->limbs[$i] ?? 0) + $carry;
            $carry = $digit >= self::BASE ? 1 : 0;
            $sum[] = $digit - $carry * self::BASE;
        }
        return new self($sum);
    }

    public function times(self $other): self
    {
        $product = array_fill(0, count($this->limbs) + count($other->limbs), 0);
        foreach ($other->limbs as $j => $factor) {
            $carry = 0;
            foreach ($this->limbs as $i => $limb) {
                $digit = $product[$i + $j] + $limb * $factor + $carry;
                $product[$i + $j] = $digit % self::BASE;
                $carry = intdiv($digit, self::BASE);
            }
            $product[$j + count($this->limbs)] += $carry;
        }
        while (count($product) > 1 && end($product) === 0) {
            array_pop($product);
        }
        return new self($product);
    }

    public function power(int $exponent): self
    {
        if ($exponent === 0) {
            return self::of(1);
        }
        $half = $this->power($exponent >> 1);
        return $exponent & 1 ? $half->times($half)->times($this) : $half->times($half);
    }

    public function __toString(): string
    {
        $limbs = array_map(fn(int $limb): string => str_pad((string) $limb, 7, '0', STR_PAD_LEFT), array_reverse($this->limbs));
        return ltrim(implode('', $limbs), '0') ?: '0';
    }
}

function describe(string $name, Natural $number): void
{
    $digits = (string) $number;
    printf("%s has %d digits, which add up to %d\n", $name, strlen($digits), array_sum(str_split($digits)));
}

$factorial = Natural::of(1);
foreach (range(2, 9000) as $factor) {
    $factorial = $factorial->times(Natural::of($factor));
}
describe('9000!', $factorial);

[$previous, $current] = [Natural::of(0), Natural::of(1)];
for ($n = 1; $n < 35_000; $n++) {
    [$previous, $current] = [$current, $previous->plus($current)];
}
describe('F(35000)', $current);
describe('7^70000', Natural::of(7)->power(70_000));
