<?php // Needs Debian's php-twig. Compiles a shop's templates (inheritance, macros, loops, filters) and renders pages.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Twig/autoload.php';
require __DIR__ . '/shared.inc';

function words(int $n): string
{
    static $words = ['the', 'a', 'of', 'and', 'to', 'with', 'when', 'every', 'request', 'cache', 'server', 'order',
        'invoice', 'returns', 'stores', 'updates', 'value', 'option', 'default', 'release', 'queue', 'worker',
        'configuration', 'database', 'customer', 'before', 'after', 'quickly', 'missing', 'shared', 'café', 'naïve',
        'Zürich', '東京', 'file', 'index', 'message', 'timeout', 'is', 'not'];
    $out = [];
    while ($n-- > 0) {
        $out[] = pick($words);
    }
    return implode(' ', $out);
}

final class Product
{
    public function __construct(
        public readonly int $id,
        private string $name,
        private float $price,
        private int $stock,
        public array $tags,
        public array $reviews,
        private array $extra,
    ) {
    }

    public function getName(): string { return $this->name; }
    public function getPrice(): float { return $this->price; }
    public function isAvailable(): bool { return $this->stock > 0; }
    public function __isset(string $key): bool { return isset($this->extra[$key]); }
    public function __get(string $key): mixed { return $this->extra[$key]; }
    public function __toString(): string { return "#{$this->id} {$this->name}"; }
}

$templates = [
    'base.html' => <<<'TWIG'
        <!DOCTYPE html>
        <html><head><title>{% block title %}{{ shop.name }}{% endblock %}</title>
        <script>var user = "{{ user.name|e('js') }}", cart = {{ user.cart|json_encode|raw }};</script></head>
        <body><nav>{% for label, href in shop.menu %}<a href="{{ href }}"{% if loop.first %} class="home"{% endif %}>
        {{- label|capitalize }}</a>{{ loop.last ? '' : ' | ' }}{% endfor %}</nav>
        {% block body %}{% endblock %}
        <footer>{% block footer %}&copy; {{ 2000 + page % 25 }} {{ shop.name|upper }}{% endblock %}</footer></body></html>
        TWIG,
    'columns.html' => <<<'TWIG'
        {% extends 'base.html' %}
        {% block body %}<aside>{% block side %}{% include 'user.html' with {who: user} only %}{% endblock %}</aside>
        <main>{% block main %}{% endblock %}</main>{% endblock %}
        TWIG,
    'user.html' => '<p>Hello {{ who.name|title }} ({{ who.email ?? "no address" }}), {{ who.cart|length }} in cart</p>',
    'panel.html' => '<section><h2>{% block head %}Panel{% endblock %}</h2>{% block text %}{% endblock %}</section>',
    'macros.html' => <<<'TWIG'
        {% macro field(name, value = '', type = 'text') %}<input type="{{ type }}" name="{{ name }}" value="{{ value|e('html_attr') }}">{% endmacro %}
        {% macro stars(n) %}{% for i in 1..5 %}{{ i <= n ? '★' : '☆' }}{% endfor %}{% endmacro %}
        {% macro tree(nodes) %}<ul>{% for n in nodes %}<li>{{ n.label }}{% if n.children is not empty %}{{ _self.tree(n.children) }}{% endif %}</li>{% endfor %}</ul>{% endmacro %}
        TWIG,
];
$sections = [
    <<<'TWIG'
    <table>{% for p in products %}<tr class="{{ cycle(['odd', 'even'], loop.index0) }}"><td>{{ loop.index }}/{{ loop.length }}</td>
    <td><a href="/p/{{ p.id }}?{{ {q: p.name, page: page}|url_encode }}">{{ p.name|title }}</a></td><td>{{ p.price|money }}</td>
    <td>{% if not p.available %}sold out{% elseif p.price > @N %}free shipping{% else %}{{ p.tags|join(', ', ' and ') }}{% endif %}</td></tr>{% endfor %}</table>
    TWIG,
    <<<'TWIG'
    {% for row in products|batch(3) %}<div class="row">{% for p in row %}<div title="{{ p }}">{{ p.summary|slice(0, 40)|trim }}…
    {{ p.colour|default('plain')|lower }} {{ '%05d at %.1f'|format(p.id, p.price * 1.@N) }}</div>{% endfor %}</div>{% endfor %}
    TWIG,
    <<<'TWIG'
    {% for p in products|filter(p => p.reviews|length > 1) %}<h3>{{ p.name }}</h3>{% for r in p.reviews %}
    <blockquote>{{ ui.stars(r.stars) }} {{ r.text|nl2br }} <cite>{{ r.by|split(' ')|first }}</cite></blockquote>{% endfor %}
    {% else %}No reviews for @W{% endfor %}
    TWIG,
    <<<'TWIG'
    {% set total = products|map(p => p.price)|reduce((sum, x) => sum + x, 0) %}
    {% embed 'panel.html' %}{% block head %}{{ parent() }}: @W{% endblock %}
    {% block text %}{{ total|number_format(2, ',', '.') }}, mean {{ (total / products|length)|round(1, 'floor') }}{% endblock %}{% endembed %}
    TWIG,
    <<<'TWIG'
    <form>{% for p in products|sort((a, b) => a.price <=> b.price)|slice(0, 4) %}{{ ui.field("qty[#{p.id}]", p.id % @N, 'number') }}
    {% endfor %}{{ ui.field('note', user.name ~ ' <@W>') }}</form>
    TWIG,
    <<<'TWIG'
    {% set counts = {} %}{% for p in products %}{% for t in p.tags %}{% set counts = counts|merge({(t): (counts[t] ?? 0) + 1}) %}{% endfor %}{% endfor %}
    {% apply spaceless %}<ul> {% for t in counts|keys|sort %} <li>{{ t|replace({'-': ' '}) }} {{ counts[t] }}</li> {% endfor %} </ul>{% endapply %}
    TWIG,
    <<<'TWIG'
    {% set note %}<b>@W</b> {{ user.name }}{% endset %}{{ note }} {{ note|striptags|length }} {{ ui.tree(shop.categories) }}
    {% for p in products|reverse %}{% if 'sale' in p.tags and p.name matches '/^[a-m]/' or p.id is divisible by(7) %}{{ max(p.id, @N) }} {% endif %}{% endfor %}
    TWIG,
];

function money(float $amount): string
{
    return '€' . number_format($amount, 2);
}

function categories(int $depth): array
{
    $nodes = [];
    for ($n = $depth ? 2 + rnd(2) : 0; $n > 0; $n--) {
        $nodes[] = ['label' => words(2), 'children' => categories($depth - 1)];
    }
    return $nodes;
}

$pages = (int) ($argv[1] ?? 1200);
$layouts = 1 + intdiv($pages, 40);
for ($i = 0; $i < $layouts; $i++) {
    $body = '';
    for ($n = 3 + rnd(3); $n > 0; $n--) {
        $body .= strtr(pick($sections), ['@N' => (string) (10 + rnd(90)), '@W' => words(3)]) . "\n";
    }
    $templates["page$i.html"] = "{% extends 'columns.html' %}{% import 'macros.html' as ui %}{# layout $i #}\n"
        . "{% block title %}Page {{ page }} - {{ parent() }}{% endblock %}\n{% block main %}\n$body{% endblock %}";
}

$products = [];
for ($id = 1; $id <= 400; $id++) {
    $tags = $reviews = [];
    for ($n = 1 + rnd(3); $n > 0; $n--) {
        $tags[] = pick(['sale', 'new', 'hand-made', 'eco', 'gift', 'last-chance', 'import']);
    }
    for ($n = rnd(4); $n > 0; $n--) {
        $reviews[] = ['stars' => 1 + rnd(5), 'by' => words(2), 'text' => words(6) . " <3\n\"" . words(4) . '"'];
    }
    $extra = ['summary' => words(14)] + (rnd(2) ? ['colour' => pick(['RED', 'Teal', 'Écru'])] : []);
    $products[] = new Product($id, words(3), rnd(20000) / 100, rnd(6), $tags, $reviews, $extra);
}

$twig = new Twig\Environment(new Twig\Loader\ArrayLoader($templates), ['cache' => false, 'autoescape' => 'html']);
$twig->addFilter(new Twig\TwigFilter('money', 'money')); // By name: this Twig miscompiles closures as filters from PHP 8.4 on.
$twig->addGlobal('shop', [
    'name' => 'Tools & Things',
    'menu' => ['home' => '/', 'offers' => '/offers?a=1&b=2', 'about us' => '/about', 'contact' => '/contact'],
    'categories' => categories(3),
]);

$bytes = 0;
$digest = '';
for ($i = 0; $i < $pages; $i++) {
    $user = ['name' => words(2) . " O'Neil", 'cart' => range(1, 1 + rnd(5))] + (rnd(3) ? ['email' => "u$i@example.org"] : []);
    $html = $twig->render('page' . $i % $layouts . '.html', [
        'page' => $i,
        'user' => $user,
        'products' => array_slice($products, rnd(370), 8 + rnd(20)),
    ]);
    $bytes += strlen($html);
    $digest = md5($digest . $html);
}
echo 'templates ', count($templates), ", pages $pages, html $bytes bytes\n$digest\n";
