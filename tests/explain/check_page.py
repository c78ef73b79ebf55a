#!/usr/bin/env python3
"""Opens the page of `--explain=FILE.html` in headless Chromium, clicks in it, and checks what it shows.

    tests/explain/check_page.py target/debug/minivm
"""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MARKUP = "</script><img src=x onerror=document.title='taken'><!--"
FILE_NAME = "<i>&amp;.php"
SCRIPT = f"""<?php // {MARKUP}
function change($rows, $at) {{
    $rows[$at] = 0; // {MARKUP}
    return $rows[1];
}}
$all = ["{MARKUP}" => range(1, 4000)];
for ($i = $sum = 0; $i < 200000; $i++) {{
    $sum += change($all["{MARKUP}"], $i & 1023) ^ $i;
}}
"""

# Runs after the page's own script, and leaves what it saw in an element.
VISIT = """<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((found) => found.textContent).join("\\n");
const view = () => ({
  chosen: texts("#chosen"), oplines: texts("#oplines > *"), ir: texts("#ir > .chosen"), code: texts("#code > .chosen"),
  exits: texts("#exits > *"), bars: String(all("#intervals .life").filter((bar) => bar.offsetWidth > 0).length),
});
const seen = { first: view() };
all("#source > button")[7].click();
seen.clicked = view();
all("#flame button").find((frame) => frame.textContent === "change").click();
seen.flame = view();
all("#traces > button")[0].click();
seen.trace = view();
const box = Object.assign(document.querySelector("#search"), { value: "CHANG" });
box.dispatchEvent(new Event("input"));
seen.found = { functions: texts("#functions > *"), calls: texts("#flame .found") };
box.value = "";
box.dispatchEvent(new Event("input"));
seen.page = {
  memory: texts("#memory > *"),
  title: document.title, advice: texts("#advice"), source: texts("#source > *"), traces: texts("#traces > *"),
  foreign: String(all("img").length), fetched: String(performance.getEntriesByType("resource").length),
  shaded: all("#source > button").flatMap((row, index) => (row.style.background ? [index + 1] : [])).join(" "),
};
document.body.append(Object.assign(document.createElement("output"), { textContent: JSON.stringify(seen) }));
</script>"""


def visit(page: Path, profile: Path) -> dict[str, dict[str, str]]:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the path")
    page.write_text(page.read_text().replace("</body>", VISIT + "</body>"))
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={profile}", "--window-size=1400,1100"]
    # Chromium has no sandbox for root.
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    command = [chromium, *flags, "--dump-dom", page.as_uri()]
    document = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    output = re.search("<output>(.*)</output>", document) or sys.exit("a script of the page failed")
    seen: dict[str, dict[str, str]] = json.loads(html.unescape(output[1]))
    return seen


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / FILE_NAME).write_text(SCRIPT)
        subprocess.run([sys.argv[1], "--explain-memory", f"--explain={folder}/page.html", folder / FILE_NAME], check=True)
        seen = visit(folder / "page.html", folder / "profile")
    page, first, clicked, found = seen["page"], seen["first"], seen["clicked"], seen["found"]
    checks = {
        "the name of the file stays text": page["title"].startswith(f"{FILE_NAME} took"),
        "the source stays text": page["source"].count(MARKUP) == 4 and page["foreign"] == "0",
        "nothing else is loaded": page["fetched"] == "0",
        "the advice is shown": "$rows is copied on every write" in page["advice"],
        "the hot line is shaded, and a comment is not": "3" in page["shaded"].split() and "1" not in page["shaded"].split(),
        "it opens on the line of the advice": first["chosen"] == f"{FILE_NAME}:3" and "separate" in first["ir"],
        "a click on a line shows its oplines": "DoFcall" in clicked["oplines"] and MARKUP[:9] in clicked["oplines"],
        "and its IR and machine code": "xor" in clicked["ir"] and "xor" in clicked["code"],
        "and intervals and exits": int(clicked["bars"]) > 5 and "exit0" in clicked["exits"],
        "the flame graph leads to an inlined function": seen["flame"]["chosen"] == f"{FILE_NAME}:3",
        "the line that made the array holds memory": f"{FILE_NAME}:6" in page["memory"],
        "a search leaves only what it finds": "change" in found["functions"] and "{main}" not in found["functions"],
        "and marks it among the calls": found["calls"] == "change",
        "the list of traces leads to the loop": "loop at" in page["traces"] and seen["trace"]["chosen"].endswith(":8"),
    }
    failed = [claim for claim, holds in checks.items() if not holds]
    print(f"page: {len(checks) - len(failed)} passed, {len(failed)} failed")
    if failed:
        sys.exit("\n".join([*failed, json.dumps(seen, indent=1)]))


if __name__ == "__main__":
    main()
