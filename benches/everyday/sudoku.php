<?php
// Solves Sudoku by backtracking, always filling the cell with the fewest candidates.
declare(strict_types=1);

final class Solver
{
    private array $grid = [];
    private array $rows;
    private array $columns;
    private array $boxes;
    public int $guesses = 0;

    public function __construct(string $puzzle)
    {
        $this->rows = $this->columns = $this->boxes = array_fill(0, 9, []);
        foreach (str_split($puzzle) as $cell => $char) {
            $this->grid[$cell] = 0;
            if ($char !== '.') {
                $this->place($cell, (int) $char);
            }
        }
    }

    public function solve(): bool
    {
        $best = null;
        $fewest = [];
        foreach ($this->grid as $cell => $digit) {
            if ($digit !== 0) {
                continue;
            }
            $candidates = $this->candidates($cell);
            if ($best === null || count($candidates) < count($fewest)) {
                [$best, $fewest] = [$cell, $candidates];
            }
        }
        if ($best === null) {
            return true;
        }
        foreach ($fewest as $digit) {
            $this->guesses++;
            $this->place($best, $digit);
            if ($this->solve()) {
                return true;
            }
            $this->clear($best, $digit);
        }
        return false;
    }

    public function __toString(): string
    {
        return implode('', $this->grid);
    }

    private function candidates(int $cell): array
    {
        [$row, $column, $box] = self::locate($cell);
        $candidates = [];
        for ($digit = 1; $digit <= 9; $digit++) {
            if (!isset($this->rows[$row][$digit]) && !isset($this->columns[$column][$digit]) && !isset($this->boxes[$box][$digit])) {
                $candidates[] = $digit;
            }
        }
        return $candidates;
    }

    private function place(int $cell, int $digit): void
    {
        [$row, $column, $box] = self::locate($cell);
        $this->grid[$cell] = $digit;
        $this->rows[$row][$digit] = $this->columns[$column][$digit] = $this->boxes[$box][$digit] = true;
    }

    private function clear(int $cell, int $digit): void
    {
        [$row, $column, $box] = self::locate($cell);
        $this->grid[$cell] = 0;
        unset($this->rows[$row][$digit], $this->columns[$column][$digit], $this->boxes[$box][$digit]);
    }

    private static function locate(int $cell): array
    {
        $row = intdiv($cell, 9);
        $column = $cell % 9;
        return [$row, $column, intdiv($row, 3) * 3 + intdiv($column, 3)];
    }
}

$puzzle = '8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..';
foreach (['123456789', '987654321', '456789123', '372819546', '561234897', '219876345'] as $digits) {
    $solver = new Solver(strtr($puzzle, '123456789', $digits));
    echo $solver->solve() ? $solver : 'no solution', " after {$solver->guesses} guesses\n";
}
