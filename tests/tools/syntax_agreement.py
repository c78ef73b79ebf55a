#!/usr/bin/env python3
"""Deletes one token from real PHP files and checks that minivm finds the same syntax error as PHP.

Both commands are run with `-l FILE`. They agree when neither reports a parse error, or both report one on the
same line. Differences in wording are listed and counted, and fail the run only with --messages.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# Prints, for each path on its input, the offset and length of every token that the grammar sees.
LIST_TOKENS = r"""
while ($path = fgets(STDIN)) {
    $spans = [];
    foreach (@PhpToken::tokenize(file_get_contents(rtrim($path, "\n"))) as $token) {
        if (!$token->isIgnorable()) $spans[] = [$token->pos, strlen($token->text)];
    }
    echo json_encode($spans), "\n";
}
"""
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Mutant:
    origin: Path
    offset: int
    source: bytes


@dataclass(frozen=True)
class ParseError:
    line: int
    message: bytes


def make_mutants(php: list[str], files: list[Path], count: int, seed: int) -> list[Mutant]:
    generator = random.Random(seed)
    chosen = generator.choices(files, k=count)
    paths = b"".join(bytes(path) + b"\n" for path in chosen)
    listing = subprocess.run([*php, "-r", LIST_TOKENS], input=paths, capture_output=True, check=True).stdout
    mutants = []
    for path, spans in zip(chosen, listing.splitlines(), strict=True):
        offset, length = generator.choice(json.loads(spans) or [[0, 0]])
        source = path.read_bytes()
        mutants.append(Mutant(path, offset, source[:offset] + source[offset + length :]))
    return mutants


def lint(command: list[str], path: Path) -> ParseError | None:
    result = subprocess.run([*command, "-l", str(path)], capture_output=True, timeout=TIMEOUT_SECONDS, check=False)
    if result.returncode not in (0, 255):
        return ParseError(-1, b"exit status %d" % result.returncode)
    pattern = rb"Parse error: +(.*?) in " + re.escape(bytes(path)) + rb" on line (\d+)"
    found = re.search(pattern, result.stdout + result.stderr, re.DOTALL)
    return ParseError(int(found[2]), found[1]) if found else None


def same_place(expected: ParseError | None, actual: ParseError | None) -> bool:
    return expected.line == actual.line if expected and actual else expected is actual


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="searched for .php files")
    parser.add_argument("--vm", type=shlex.split, default=["minivm"], help="the command under test")
    parser.add_argument("--php", type=shlex.split, default=["php", "-n"], help="PHP 8.5, with its tokenizer")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--messages", action="store_true", help="also require the same wording")
    options = parser.parse_args()
    files = sorted(path for path in options.folder.rglob("*.php") if path.is_file())
    if not files:
        parser.error(f"no .php files under {options.folder}")
    mutants = make_mutants(options.php, files, options.count, options.seed)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:

        def compare(index: int) -> tuple[ParseError | None, ParseError | None]:
            path = Path(scratch).resolve() / f"{index}.php"
            path.write_bytes(mutants[index].source)
            return lint(options.php, path), lint(options.vm, path)

        results = list(pool.map(compare, range(len(mutants))))

    for mutant, (expected, actual) in zip(mutants, results, strict=True):
        if expected != actual:
            print(f"{mutant.origin} without the token at byte {mutant.offset}:\n  php: {expected}\n  vm:  {actual}")
    places = sum(same_place(expected, actual) for expected, actual in results)
    messages = sum(expected == actual for expected, actual in results)
    errors = sum(expected is not None for expected, _ in results)
    print(f"{errors} parse errors; same line: {places}/{len(results)}; same message: {messages}/{len(results)}")
    return 0 if (messages if options.messages else places) == len(results) else 1


if __name__ == "__main__":
    sys.exit(main())
