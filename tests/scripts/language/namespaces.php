<?php
namespace Shop\Util {
    const RATE = 2, DOUBLE = RATE * 2, PHP_EOL = "|\n";
    function strlen($text) { return "own"; }
    function name() { return [__NAMESPACE__, __FUNCTION__, __LINE__]; }
    echo strlen("abc"), \strlen("abc"), count([1]), namespace\RATE, M_PI > 3, PHP_EOL;
}
namespace Shop {
    use Shop\Util as U;
    use function Shop\Util\{name, strlen as length};
    use const Shop\Util\DOUBLE as FOUR;
    echo json_encode([name(), length(""), strlen(""), U\RATE, Util\DOUBLE, FOUR, \SHOP\util\RATE, TRUE, \null]), PHP_EOL;
    define("GLOBAL_ONE", [1, [2]]);
    define('Shop\LOCAL', "local");
    $name = 'shop\util\NAME';
    echo GLOBAL_ONE[1][0], LOCAL, constant('Shop\Util\RATE'), $name()[2], isset(GLOBAL_ONE[5]) ? "set" : "unset", "\n";
}
namespace {
    const GLOBAL_ONE = 2;
    $copy = GLOBAL_ONE; $copy[] = 3;
    var_dump(count(GLOBAL_ONE), defined("RATE"), __NAMESPACE__, basename(__FILE__), __DIR__ === dirname(__FILE__));
    echo Shop\Util\rate;
}
