<?php // Needs Debian's php-monolog. Logs requests as lines and as JSON, through processors and a buffering handler.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Monolog/autoload.php';

use Monolog\{Formatter, Handler, Logger, Processor};

[$lines, $json] = [fopen('php://memory', 'w+'), fopen('php://memory', 'w+')];
$logger = new Logger('shop');
$logger->pushHandler((new Handler\StreamHandler($lines, Logger::INFO))
    ->setFormatter(new Formatter\LineFormatter("%channel%.%level_name%: %message% %context% %extra%\n")));
$logger->pushHandler(new Handler\FingersCrossedHandler(
    (new Handler\StreamHandler($json))->setFormatter(new Formatter\JsonFormatter()),
    Logger::ERROR,
    bufferSize: 20,
    stopBuffering: false,
));
$logger->pushProcessor(new Processor\PsrLogMessageProcessor());
$logger->pushProcessor(new Processor\TagProcessor(['region' => 'north']));

for ($request = 0; $request < 25000; $request++) {
    $user = ['id' => $request % 977, 'roles' => ['buyer', $request % 5 ? 'guest' : 'seller']];
    $logger->debug('Routing {path}', ['path' => "/orders/$request"]);
    $logger->info('User {id} paid {total}', ['id' => $user['id'], 'total' => $request % 400 / 4, 'user' => $user]);
    if ($request % 50 === 0) {
        $logger->error('Order {order} failed', ['order' => $request, 'items' => range(1, 5)]);
    }
}
rewind($lines);
rewind($json);
echo md5(stream_get_contents($lines)), ' ', substr_count(stream_get_contents($json), "\n"), "\n";
