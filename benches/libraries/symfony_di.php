<?php // Needs Debian's php-symfony-dependency-injection and php-symfony-config. Autowires, compiles and dumps service containers.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Symfony/Component/Config/autoload.php';
require 'Symfony/Component/DependencyInjection/autoload.php';
require __DIR__ . '/shared.inc';

use Symfony\Component\DependencyInjection\Argument\{ServiceLocatorArgument, TaggedIteratorArgument};
use Symfony\Component\DependencyInjection\{ContainerBuilder, Dumper\PhpDumper, Reference};

interface Listener
{
}

// The application: each class takes a few of those before it.
const SERVICES = 300;
$code = 'namespace App;';
for ($i = 0; $i < SERVICES; $i++) {
    $needs = $i < 10 ? [] : array_map(fn ($k) => 'public Service' . rnd($i) . " \$dependency$k, ", range(0, rnd(3)));
    $code .= "class Service$i" . (rnd(8) ? '' : ' implements \Listener') . ' { public function __construct(' . implode($needs)
        . 'public mixed $options = null, public string $cacheDir = "") {} public function configure(string $key, mixed $value) {} }';
}
eval($code);

$containers = (int) ($argv[1] ?? 11);
$kept = $bytes = 0;
$digest = '';
for ($n = 0; $n < $containers; $n++) {
    $builder = new ContainerBuilder();
    $builder->setResourceTracking(false);
    $builder->getParameterBag()->add(['root' => "/srv/app$n", 'cache_dir' => '%root%/var/cache', 'retries' => rnd(9),
        'hosts' => ['%root%/socket', 'db.example.org'], 'debug' => $n % 2 === 0]);
    $builder->registerForAutoconfiguration(Listener::class)->addTag('listener', ['priority' => rnd(10)]);
    for ($i = 0; $i < SERVICES; $i++) {
        $service = $builder->register("App\\Service$i")->setAutowired(true)->setAutoconfigured(true)
            ->setPublic(rnd(6) === 0)->setBindings(['string $cacheDir' => "%cache_dir%/$i"]);
        $earlier = new Reference('App\Service' . rnd(max($i, 1)));
        match ($i < 10 ? -1 : rnd(14)) {
            0, 1 => $service->setArgument('$options', ['retries' => '%retries%', 'hosts' => '%hosts%', 'level' => rnd(5)]),
            2, 3 => $service->addMethodCall('configure', [pick(['logger', 'clock', 'store']), $earlier]),
            4 => $service->setArgument('$options', new ServiceLocatorArgument(['main' => $earlier])),
            5 => $builder->setAlias("app.alias_$i", "App\\Service$i")->setPublic(rnd(2) === 0),
            6 => $service->addMethodCall('configure', ['debug', '%debug%']),
            default => null,
        };
    }
    $builder->register('dispatcher', 'App\Service0')->setPublic(true)->addArgument(new TaggedIteratorArgument('listener'));
    $builder->compile();
    $php = (new PhpDumper($builder))->dump(['class' => "Container$n", 'build_time' => 0, 'debug' => false]);
    $kept += count($builder->getDefinitions());
    $bytes += strlen($php);
    $digest = md5($digest . $php);
}
echo "containers $containers, services kept $kept, dumped $bytes bytes\n$digest\n";
