<?php // Needs Debian's composer. Resolves the requirements of generated projects against a generated repository.
set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Composer/autoload.php';
require __DIR__ . '/shared.inc';

use Composer\DependencyResolver\{DefaultPolicy, PoolOptimizer, Request, Solver, SolverProblemsException};
use Composer\IO\NullIO;
use Composer\Package\Loader\ArrayLoader;
use Composer\Repository\{ArrayRepository, RepositorySet};
use Composer\Semver\VersionParser;

function name(int $i): string
{
    return ['acme', 'league', 'north', 'tools', 'web'][$i % 5] . "/package-$i";
}

function constraint(int $major): string
{
    [$minor, $next] = [rnd(3), $major + 1];
    return pick(["^$major.$minor", "^$major.$minor || ^$next.0", "~$major.$minor.0 || ^$next.1", ">=$major.$minor <5.0",
        "$major.* || $next.*", "^1.2 || ^2.0 || ^3.0 || ^4.0", "^$major.0 || ^$next.0"]);
}

// A package depends on packages with lower numbers, and its newer releases on newer ones.
$loader = new ArrayLoader();
$repository = new ArrayRepository();
for ($i = 0; $i < 60; $i++) {
    $needs = $i < 6 ? [] : array_map(fn () => name(rnd($i)), range(0, rnd(4)));
    for ($major = 1; $major <= 4; $major++) {
        for ($minor = 0; $minor < 4; $minor++) {
            $links = ['require' => array_map(fn () => constraint(max(1, $major - rnd(2))), array_flip($needs))];
            if ($i > 0 && rnd(6) === 0) {
                $links['conflict'] = [name(rnd($i)) => "<$major." . rnd(3)];
            }
            for ($patch = rnd(3); $patch >= 0; $patch--) {
                $version = "$major.$minor.$patch" . (rnd(15) ? '' : '-beta1');
                $repository->addPackage($loader->load(['name' => name($i), 'version' => $version] + $links));
            }
        }
    }
}

$projects = (int) ($argv[1] ?? 6);
$parser = new VersionParser();
$rules = $installs = $unsolvable = 0;
$digest = '';
for ($i = 0; $i < $projects; $i++) {
    $request = new Request();
    foreach (array_unique(array_map(fn () => name(15 + rnd(45)), range(0, 4 + rnd(6)))) as $name) {
        $request->requireName($name, $parser->parseConstraints(constraint(2 + rnd(2))));
    }
    $set = new RepositorySet();
    $set->addRepository($repository);
    $policy = new DefaultPolicy(true, $i % 4 === 3);
    $solver = new Solver($policy, $set->createPool($request, new NullIO(), null, new PoolOptimizer($policy)), new NullIO());
    try {
        $operations = $solver->solve($request)->getOperations();
        $installs += count($operations);
        $digest = md5($digest . implode("\n", $operations));
    } catch (SolverProblemsException $e) {
        $unsolvable++;
        $digest = md5($digest . count($e->getProblems()));
    }
    $rules += $solver->getRuleSetSize();
}
echo 'releases ', count($repository), ", projects $projects, rules $rules, installs $installs, unsolvable $unsolvable\n$digest\n";
