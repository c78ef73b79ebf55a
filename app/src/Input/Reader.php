<?php
namespace Ledger\Input;

final class Reader implements \IteratorAggregate
{
    public function __construct(private $stream) {}

    public function getIterator(): \Generator
    {
        for ($number = 1; $fields = fscanf($this->stream, '%s %f'); $number++) {
            [$account, $amount] = $fields;
            yield $account => (int) round(100 * ($amount ?? throw new BadLine("line $number has no amount", 65)));
        }
    }
}