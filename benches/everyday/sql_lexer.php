<?php
// Splits SQL into tokens, and normalizes each query as a slow-query log would.
declare(strict_types=1);

enum Kind
{
    case Keyword;
    case Name;
    case Number;
    case Text;
    case Symbol;
}

final class Token
{
    public function __construct(public readonly Kind $kind, public readonly string $text) {}
}

final class Lexer
{
    private const KEYWORDS = ['SELECT', 'FROM', 'WHERE', 'AND', 'OR', 'JOIN', 'ON', 'ORDER', 'BY', 'LIMIT', 'UPDATE', 'SET', 'IN'];
    private int $position = 0;

    public function __construct(private readonly string $sql) {}

    /** @return list<Token> */
    public function tokens(): array
    {
        $tokens = [];
        while ($this->position < strlen($this->sql)) {
            $char = $this->sql[$this->position];
            if (ctype_space($char)) {
                $this->position++;
            } elseif (ctype_digit($char)) {
                $tokens[] = new Token(Kind::Number, $this->take(ctype_digit(...)));
            } elseif (ctype_alpha($char) || $char === '_') {
                $word = $this->take(static fn(string $next): bool => ctype_alnum($next) || $next === '_');
                $upper = strtoupper($word);
                $tokens[] = in_array($upper, self::KEYWORDS, true) ? new Token(Kind::Keyword, $upper) : new Token(Kind::Name, $word);
            } elseif ($char === "'") {
                $end = strpos($this->sql, "'", $this->position + 1);
                $tokens[] = new Token(Kind::Text, substr($this->sql, $this->position + 1, $end - $this->position - 1));
                $this->position = $end + 1;
            } else {
                $tokens[] = new Token(Kind::Symbol, $char);
                $this->position++;
            }
        }
        return $tokens;
    }

    private function take(Closure $accepts): string
    {
        $start = $this->position;
        while ($this->position < strlen($this->sql) && $accepts($this->sql[$this->position])) {
            $this->position++;
        }
        return substr($this->sql, $start, $this->position - $start);
    }
}

function fingerprint(string $sql): string
{
    $parts = [];
    foreach ((new Lexer($sql))->tokens() as $token) {
        $parts[] = match ($token->kind) {
            Kind::Number, Kind::Text => '?',
            Kind::Name => strtolower($token->text),
            default => $token->text,
        };
    }
    return implode(' ', $parts);
}

$shapes = [
    "select id, name, email from users where id = %d and status = 'active_%d'",
    "SELECT o.id, o.total FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.total > %d ORDER BY o.created_at LIMIT %d",
    "update Products set stock = stock - %d where sku in ('A-%d', 'B-17', 'C-9')",
];
$counts = [];
for ($i = 0; $i < 90_000; $i++) {
    $key = fingerprint(sprintf($shapes[$i % 7 % 3], $i, $i % 50));
    $counts[$key] = ($counts[$key] ?? 0) + 1;
}
foreach ($counts as $query => $count) {
    echo $count, ' ', $query, "\n";
}
