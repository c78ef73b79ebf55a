<?php
// Immutable requests pass through a stack of middleware to a router.
declare(strict_types=1);

final class Request
{
    private array $attributes = [];

    public function __construct(public readonly string $method, public readonly string $path, private array $headers) {}

    public function header(string $name): ?string
    {
        return $this->headers[strtolower($name)] ?? null;
    }

    public function attribute(string $name, mixed $default = null): mixed
    {
        return array_key_exists($name, $this->attributes) ? $this->attributes[$name] : $default;
    }

    public function withAttribute(string $name, mixed $value): static
    {
        $copy = clone $this;
        $copy->attributes[$name] = $value;
        return $copy;
    }
}

final class Response
{
    public function __construct(public readonly int $status, public readonly string $body = '', public array $headers = []) {}

    public function withHeader(string $name, string $value): static
    {
        $copy = clone $this;
        $copy->headers[$name] = $value;
        return $copy;
    }
}

interface Middleware
{
    public function process(Request $request, Closure $next): Response;
}

final class Authenticate implements Middleware
{
    public function process(Request $request, Closure $next): Response
    {
        $token = $request->header('Authorization');
        if ($token === null || !str_starts_with($token, 'Bearer ')) {
            return new Response(401);
        }
        return $next($request->withAttribute('user', substr($token, 7)));
    }
}

final class Throttle implements Middleware
{
    private array $calls = [];

    public function process(Request $request, Closure $next): Response
    {
        $user = $request->attribute('user');
        $this->calls[$user] = ($this->calls[$user] ?? 0) + 1;
        return $this->calls[$user] % 50 === 0 ? new Response(429) : $next($request);
    }
}

final class ContentLength implements Middleware
{
    public function process(Request $request, Closure $next): Response
    {
        $response = $next($request);
        return $response->withHeader('Content-Length', (string) strlen($response->body));
    }
}

final class Router
{
    private array $routes = [];

    public function add(string $method, string $pattern, callable $handler): void
    {
        $this->routes[$method][] = ['segments' => explode('/', trim($pattern, '/')), 'handler' => $handler];
    }

    public function __invoke(Request $request): Response
    {
        $parts = explode('/', trim($request->path, '/'));
        foreach ($this->routes[$request->method] ?? [] as ['segments' => $segments, 'handler' => $handler]) {
            if (count($segments) !== count($parts)) {
                continue;
            }
            $parameters = [];
            foreach ($segments as $index => $segment) {
                if ($segment[0] === ':') {
                    $parameters[] = $parts[$index];
                } elseif ($segment !== $parts[$index]) {
                    continue 2;
                }
            }
            return $handler($request, ...$parameters);
        }
        return new Response(404);
    }
}

$router = new Router();
$router->add('GET', '/health', fn(Request $request): Response => new Response(200, 'ok'));
$router->add('GET', '/users/:id', fn(Request $request, string $id): Response => new Response(200, "user $id"));
$router->add('GET', '/users/:id/posts/:post', fn(Request $request, string $id, string $post): Response => new Response(200, "post $post by $id"));
$router->add('POST', '/posts', fn(Request $request): Response => new Response(201, 'by ' . $request->attribute('user')));

$application = array_reduce(
    array_reverse([new ContentLength(), new Authenticate(), new Throttle()]),
    fn(Closure $next, Middleware $layer): Closure => fn(Request $request): Response => $layer->process($request, $next),
    $router(...),
);

$statuses = [];
$bytes = 0;
for ($i = 0; $i < 800_000; $i++) {
    [$method, $path] = match ($i % 6) {
        0 => ['GET', '/health'],
        1, 2 => ['GET', "/users/$i"],
        3 => ['GET', "/users/$i/posts/7"],
        4 => ['POST', '/posts'],
        5 => ['GET', '/missing/page'],
    };
    $response = $application(new Request($method, $path, $i % 13 ? ['authorization' => 'Bearer u' . $i % 101] : []));
    $statuses[$response->status] = ($statuses[$response->status] ?? 0) + 1;
    $bytes += (int) $response->headers['Content-Length'];
}
ksort($statuses);
echo json_encode($statuses), " $bytes bytes\n";
