<?php
// Conway's Game of Life on a torus.
declare(strict_types=1);

final class Board
{
    private const NEIGHBOURS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

    /** @param list<list<bool>> $cells */
    public function __construct(private array $cells, private int $width, private int $height) {}

    public static function random(int $width, int $height): self
    {
        $cells = [];
        for ($y = 0; $y < $height; $y++) {
            for ($x = 0; $x < $width; $x++) {
                $cells[$y][$x] = mt_rand(0, 2) === 0;
            }
        }
        return new self($cells, $width, $height);
    }

    public function next(): self
    {
        $cells = [];
        foreach ($this->cells as $y => $row) {
            foreach ($row as $x => $alive) {
                $neighbours = $this->neighbours($x, $y);
                $cells[$y][$x] = $neighbours === 3 || ($alive && $neighbours === 2);
            }
        }
        return new self($cells, $this->width, $this->height);
    }

    public function population(): int
    {
        return array_sum(array_map(fn(array $row): int => count(array_filter($row)), $this->cells));
    }

    private function neighbours(int $x, int $y): int
    {
        $count = 0;
        foreach (self::NEIGHBOURS as [$dy, $dx]) {
            if ($this->cells[($y + $dy + $this->height) % $this->height][($x + $dx + $this->width) % $this->width]) {
                $count++;
            }
        }
        return $count;
    }
}

mt_srand(3);
$board = Board::random(120, 90);
for ($generation = 1; $generation <= 400; $generation++) {
    $board = $board->next();
    if ($generation % 100 === 0) {
        echo "generation $generation: {$board->population()} alive\n";
    }
}
