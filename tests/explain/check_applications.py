#!/usr/bin/env python3
"""Checks `--explain` on applications that use Debian's libraries, and its files with the tools that read them.

    tests/explain/check_applications.py target/debug/minivm

Each application marks the lines of its planted fault.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

APPLICATIONS = Path(__file__).parent / "applications"
FLAME_GRAPH = "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"
# With the option, the first screen has to say this, where PLACE is a marked line.
FAULTS = {
    "newsletter.php": ("--explain", r"PLACE: up to \d+% of the time\n.*\n.*calls `Parsedown::text`"),
    "invoices.php": ("--explain", r"PLACE and 1\d more lines: up to \d+% of the time\n.*\n.*Undefined array key"),
    "code_search.php": ("--explain-memory", r"ran out of memory\n.*\n\n.*at the peak.*\n +[\d.]+ MiB  PLACE "),
}


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=300)


def check_fault(name: str, option: str, pattern: str) -> str | None:
    script = APPLICATIONS / name
    marked = [str(number) for number, line in enumerate(script.read_text().splitlines(), 1) if line.endswith("// fault")]
    screen = run(sys.argv[1], option, script).stderr
    is_named = re.search(pattern.replace("PLACE", f"{name}:({'|'.join(marked)})"), screen)
    return None if is_named and len(screen.splitlines()) <= 40 else screen


def written(report: Path) -> Path:
    run(sys.argv[1], f"--explain={report}", APPLICATIONS / "newsletter.php").check_returncode()
    return report


def check_callgrind(folder: Path) -> str | None:
    annotated = run("callgrind_annotate", "--inclusive=yes", written(folder / "callgrind.out.1"))
    share = re.search(r"\( ?([\d.]+)%\).*Parsedown::text$", annotated.stdout, re.MULTILINE)
    is_right = share and 50 < float(share[1]) <= 100 and "// fault" in annotated.stdout
    return None if is_right and "WARNING" not in annotated.stderr else annotated.stdout + annotated.stderr


def check_flame_graph(folder: Path) -> str | None:
    drawn = run("perl", FLAME_GRAPH, written(folder / "run.folded"))
    titles = [title.text or "" for title in ElementTree.fromstring(drawn.stdout).iterfind(".//{*}title")]
    is_right = any(re.match(r"Parsedown::text \(.* [5-9]\d\.\d+%", title) for title in titles)
    return None if is_right and not drawn.stderr else "\n".join([*titles, drawn.stderr])


def main() -> None:
    outcomes = {name: check_fault(name, *wanted) for name, wanted in FAULTS.items()}
    with tempfile.TemporaryDirectory() as folder:
        outcomes |= {"callgrind_annotate": check_callgrind(Path(folder)), "flamegraph.pl": check_flame_graph(Path(folder))}
    failed = [f"== {name}\n{output}" for name, output in outcomes.items() if output is not None]
    print(f"applications: {len(outcomes) - len(failed)} passed, {len(failed)} failed")
    if failed:
        sys.exit("\n".join(failed))


if __name__ == "__main__":
    main()
