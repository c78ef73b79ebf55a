#!/usr/bin/env python3
"""Measures what --explain costs on a command, and how far its shares are from those that Linux perf finds.

    benches/explain.py target/release/minivm benches/libraries/twig.php

perf watches the same run, and unwinds its stacks by itself. It sees only the time on a processor, so waiting is left out.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from engines import measure

# A short run has only a few hundred samples, which leaves a share uncertain by two points or so.
ROUNDS = 10
# The innermost function that matches one of these says what a sample was doing.
LANDMARKS = {
    "builtins": r"::run_builtin$|::run_directly$",
    "collector": r"Vm>::collect_cycles$",
    "compiler": r"(Vm|Tracer)>::(compile|install_finished)$|::recorder::record$|Profiler::sample$",
    "interpreter": r"interpreter::run$|::(run_opline|take_exit|after_exit)$",
    "compiled_code": r"^trace \d+:",
}


def activity(stack: list[tuple[str, str]]) -> str | None:
    """`stack` has the function and the file of each frame, innermost first."""
    for function, file in stack:
        if "minivm::explain::" in function:
            return None
        for name, pattern in LANDMARKS.items():
            if re.search(pattern, function):
                return name
        # Machine code without a name is a pattern's if it is innermost, and else what traces share.
        if "perf-" in file:
            return "builtins" if (function, file) == stack[0] else "compiled_code"
    return None


def shares(counts: Counter[str]) -> dict[str, float]:
    return {name: 100 * counts[name] / counts.total() for name in LANDMARKS}


def both_views(minivm: str, arguments: list[str], folder: Path) -> tuple[Counter[str], Counter[str]]:
    data, report = folder / "perf.data", folder / "report.json"
    record: list[str | Path] = ["perf", "record", "--freq=1499", "--call-graph=dwarf,16384", "--no-inherit", "--output", data]
    measure([*record, minivm, "--perf-map", f"--explain={report}", *arguments])
    script = subprocess.check_output(["perf", "script", "--no-inline", "--input", data, "--fields=ip,sym,dso"], text=True, stderr=subprocess.DEVNULL)
    stacks = (re.findall(r"^\s+\w+ (.*) \((.*)\)$", sample, re.MULTILINE) for sample in script.split("\n\n"))
    explained = json.loads(report.read_text())
    ours = Counter[str](explained["activities"])
    ours["builtins"] -= explained["waiting_samples"]
    return ours, Counter(filter(None, map(activity, stacks)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("minivm", type=Path)
    parser.add_argument("script", type=Path)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the script")
    given = parser.parse_args()
    minivm = str(given.minivm.resolve())
    arguments = [str(Path(word).resolve()) if Path(word).exists() else str(word) for word in [given.script, *given.arguments]]
    ours, theirs = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(ROUNDS):
            views = both_views(minivm, arguments, Path(folder))
            ours, theirs = ours + views[0], theirs + views[1]
    for name in LANDMARKS:
        print(f"{name:14} {shares(ours)[name]:5.1f}% by --explain, {shares(theirs)[name]:5.1f}% by perf")
    options = ["--jit=trace", "--explain", "--explain-memory"]
    rounds = [[measure([minivm, option, *arguments]).seconds for option in options] for _ in range(ROUNDS)]
    for index in (1, 2):
        print(f"{options[index]} costs {statistics.median(times[index] / times[0] - 1 for times in rounds):.1%}")


if __name__ == "__main__":
    main()
