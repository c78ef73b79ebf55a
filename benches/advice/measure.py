#!/usr/bin/env python3
"""Times each script here before and after following the advice of `--explain`, as a Markdown table.

    benches/advice/measure.py target/release/minivm
"""

import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 5


def seconds(script: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.argv[1], script], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    print("| script | before | after |\n| --- | ---: | ---: |")
    for fixed in sorted(Path(__file__).parent.glob("*.fixed.php")):
        name = fixed.name.removesuffix(".fixed.php")
        rounds = [(seconds(fixed.with_name(f"{name}.php")), seconds(fixed)) for _ in range(ROUNDS)]
        before, after = map(min, zip(*rounds))
        print(f"| `{name}` | {before:.3f} | {after:.3f} |")


if __name__ == "__main__":
    main()
