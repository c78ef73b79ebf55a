#!/usr/bin/env python3
"""Times minivm beside its peers in one run, checks every output, and prints the tables of docs/performance.md.

    benches/run.py --php php8.5 --php php8.2 libraries tools
    benches/run.py --only twig libraries

A suite is a folder of benches, or `tools`, or `interpreter`, which is the libraries with --jit=off. The first PHP says
what the right output is. The libraries and tools are those of the Debian packages in benches/packages.txt, and the ports
need luajit, node and cc.
"""

import argparse
import functools
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import engines
from engines import Engine, Run, measure

BENCHES = Path(__file__).resolve().parent
# The set-ups of PHP that can be the fastest on each suite.
SETUPS = {
    "tools": ["plain", "opcache", "jit"],
    "libraries": ["opcache", "jit"],
    "interpreter": ["opcache"],
    "jobs": ["opcache", "jit"],
    "operations": ["opcache", "jit"],
    "idioms": ["opcache", "jit"],
    "programs": ["jit"],
    "everyday": ["jit"],
    "kernels": ["jit"],
    "ports": [],
}
SUBJECT = "/usr/share/php/Twig"
TOOLS = {
    "phpcs": ["/usr/bin/phpcs", "--standard=PSR12", "--no-cache", "--report=summary", SUBJECT],
    "phpmd": ["/usr/bin/phpmd", SUBJECT, "text", "cleancode,codesize,design,naming,unusedcode"],
    "pdepend": ["/usr/bin/pdepend", "--summary-xml=summary.xml", SUBJECT],
}
TIME_AND_MEMORY = re.compile(rb"Time: .*")
SECONDS_OF_IDIOM = 0.05
SLOW = 0.9


@dataclass(frozen=True)
class Row:
    name: str
    # The first is minivm's, and the second that of the peer that the speed-up is over.
    runs: list[Run | None]

    def speed_up(self) -> float:
        ours, peer, *_ = self.runs
        return peer.seconds / ours.seconds if ours and peer else 0


Contender = Callable[[], Run]


def race(contenders: list[Contender], judge: int, rounds: int) -> list[Run | None]:
    """They take turns. Each has its best run, or none if it ever printed something else than the judge."""
    taken = list(zip(*([contender() for contender in contenders] for _ in range(rounds))))
    right = taken[judge][0]
    return [
        min(runs, key=lambda run: run.seconds)
        if all((run.status, run.output) == (right.status, right.output) and run.status != 255 for run in runs)
        else None
        for runs in taken
    ]


def against_fastest(name: str, contenders: list[Contender], rounds: int) -> Row:
    ours, *peers = race(contenders, 1, rounds)
    return Row(name, [ours, min(filter(None, peers), key=lambda run: run.seconds, default=None)])


@functools.cache
def start_up(engine: Engine) -> float:
    with tempfile.NamedTemporaryFile() as empty:
        return min(measure([*engine.command, empty.name]).seconds for _ in range(9))


def run_script(engine: Engine, script: Path) -> Run:
    run = measure([*engine.command, script])
    return replace(run, seconds=max(run.seconds - start_up(engine), 0.001))


def run_tool(engine: Engine, arguments: list[str]) -> Run:
    run = measure([*engine.command, *arguments])
    return replace(run, output=TIME_AND_MEMORY.sub(b"", re.sub(rb"Runtime: .*", b"", run.output)))


def run_idiom(engine: Engine, file: Path, name: str, repeats: int) -> Run:
    run = measure([*engine.command, BENCHES / "idiom.php", file, name, str(repeats)])
    checksum, _, microseconds = run.output.rpartition(b"\n")
    return replace(run, output=checksum, seconds=max(int(microseconds), 1) / 1e6) if run.status == 0 else run


def write_tests(folder: Path) -> None:
    """A hundred classes of twenty small tests."""
    method = "function testProduct{0}(): void {{ $this->assertSame({0} * 2, array_product([{0}, 2])); }}\n"
    for number in range(100):
        methods = "".join(method.format(index) for index in range(20))
        code = f"<?php final class Case{number}Test extends PHPUnit\\Framework\\TestCase {{\n{methods}}}\n"
        (folder / f"Case{number}Test.php").write_text(code)


def tools(field: list[Engine], only: str, rounds: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as tests:
        write_tests(Path(tests))
        for name, arguments in (TOOLS | {"phpunit": ["/usr/bin/phpunit", "--do-not-cache-result", tests]}).items():
            if only in name:
                yield against_fastest(name, [functools.partial(run_tool, own, arguments) for own in field], rounds)


def idioms(field: list[Engine], only: str, rounds: int) -> Iterator[Row]:
    for file in sorted(BENCHES.glob("idioms/*.php")):
        for name in measure([*field[1].command, BENCHES / "idiom.php", file]).output.decode().split():
            if only in (label := f"{file.stem}/{name}"):
                repeats = 500
                while (seconds := run_idiom(field[2], file, name, repeats).seconds) < SECONDS_OF_IDIOM / 5:
                    repeats *= 5
                repeats = max(int(repeats * SECONDS_OF_IDIOM / seconds), 1)
                yield against_fastest(label, [functools.partial(run_idiom, own, file, name, repeats) for own in field], rounds)


def ports(ours: Engine, only: str, rounds: int) -> Iterator[Row]:
    for lua in sorted(path for path in BENCHES.glob("ports/*.lua") if only in path.stem):
        php = next(path for suite in ("kernels", "programs") if (path := BENCHES / suite / f"{lua.stem}.php").exists())
        scripts = [(ours, php), (Engine("LuaJIT", ("luajit",)), lua), (Engine("Node.js", ("node",)), lua.with_suffix(".js"))]
        contenders: list[Contender] = [functools.partial(run_script, *pair) for pair in scripts]
        with tempfile.TemporaryDirectory() as folder:
            if lua.with_suffix(".c").exists():
                subprocess.run(["cc", "-O2", "-o", f"{folder}/port", lua.with_suffix(".c"), "-lm"], check=True)
                contenders.append(functools.partial(measure, [f"{folder}/port"]))
            yield Row(lua.stem, [*race(contenders, 1, rounds), None][:4])


def rows_of(suite: str, options: argparse.Namespace) -> Iterator[Row]:
    ours = engines.minivm(options.vm, *(["--jit=off"] if suite == "interpreter" else []))
    field = [ours, *(engines.php(php, setup) for php in options.php or ["php"] for setup in SETUPS[suite])]
    print(f"\n## {suite}\n\n" + "".join(f"- {engine.name} starts in {start_up(engine) * 1000:.1f} ms\n" for engine in field))
    if suite == "ports":
        return ports(ours, options.only, options.rounds)
    if suite in ("tools", "idioms"):
        return (tools if suite == "tools" else idioms)(field, options.only, options.rounds)
    scripts = sorted((BENCHES / ("libraries" if suite == "interpreter" else suite)).glob("*.php"))
    return (
        against_fastest(script.stem, [functools.partial(run_script, engine, script) for engine in field], options.rounds)
        for script in scripts
        if options.only in script.stem
    )


def print_table(suite: str, rows: Iterator[Row]) -> bool:
    """Says whether every row had the right output."""
    peer, extras = ("LuaJIT", ["Node.js", "C"]) if suite == "ports" else ("PHP", ["MB", "PHP's MB"])
    print(f"| | minivm | {peer} | speed-up | {' | '.join(extras)} |\n| --- |{' ---: |' * 5}")
    speed_ups = []
    for row in rows:
        speed_ups.append(row.speed_up())
        times = [f"{run.seconds:.3f}" if run else "" for run in row.runs]
        others = times[2:] or [f"{run.megabytes:.0f}" if run else "" for run in row.runs]
        verdict = f"{speed_ups[-1]:.2f}x" if speed_ups[-1] else "WRONG OUTPUT"
        print(f"| `{row.name}` | {' | '.join([*times[:2], verdict, *others])} |", flush=True)
    if right := [speed_up for speed_up in speed_ups if speed_up]:
        print(f"| geometric mean | | | **{statistics.geometric_mean(right):.2f}x** | | |")
        print(f"\n{sum(speed_up < SLOW for speed_up in right)} of {len(right)} are below {SLOW}x.")
    return bool(speed_ups) and all(speed_ups)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suites", nargs="+", choices=SETUPS, metavar="SUITE", help=", ".join(SETUPS))
    parser.add_argument("--vm", default=str(BENCHES.parent / "target/release/minivm"), help="the minivm command")
    parser.add_argument("--php", action="append", help="a PHP command, which may be given more than once [php]")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", metavar="TEXT", help="time only what has TEXT in its name")
    options = parser.parse_args()
    try:
        outcomes = [print_table(suite, rows_of(suite, options)) for suite in options.suites]
    except FileNotFoundError as error:
        sys.exit(f"cannot run {error.filename}")
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
