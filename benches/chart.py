#!/usr/bin/env python3
"""Draws the speed-ups over PHP in docs/performance.md as a chart.

    benches/chart.py > docs/speed.svg
"""

import re
from html import escape
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
COLUMNS = [["Tools", "Libraries", "Jobs"], ["Programs", "Kernels"]]
COLUMN_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW_HEIGHT = 440, 125, 260, 18


def speed_ups(section: str) -> list[tuple[str, float]]:
    """The first speed-up in each row of the section's table."""
    text = PAGE.read_text().split(f"\n## {section}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `?([\w ]+)`? \|.*?([\d.]+)x", text, re.MULTILINE)
    return [(name, float(speed_up)) for name, speed_up in rows]


def draw_section(section: str, left: int, top: int, scale: float) -> tuple[list[str], int]:
    """Returns the shapes, and where they end."""
    rows, start = speed_ups(section), left + LABEL_WIDTH
    shapes = [f'<text x="{left}" y="{top + 12}" font-weight="bold" font-size="13">{escape(section)}</text>']
    for index, (name, speed_up) in enumerate(rows, 1):
        y, is_mean = top + index * ROW_HEIGHT, name == "geometric mean"
        colour = "#1d2330" if is_mean else "#3572d6" if speed_up >= 1 else "#d9622b"
        end = start + max(speed_up, 1) * scale
        shapes += [
            f'<text x="{start - 6}" y="{y + 12}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{start}" y="{y + 2}" width="{speed_up * scale:.1f}" height="13" fill="{colour}"/>',
            f'<text x="{end + 5:.1f}" y="{y + 12}">{speed_up:.1f}x</text>',
        ]
    bottom = top + (len(rows) + 1) * ROW_HEIGHT
    shapes.append(f'<path d="M{start + scale:.1f} {top + ROW_HEIGHT}V{bottom}" stroke="#f0a030" stroke-width="1.5"/>')
    return shapes, bottom + ROW_HEIGHT


def main() -> None:
    scale = BAR_WIDTH / max(speed_up for column in COLUMNS for section in column for _, speed_up in speed_ups(section))
    shapes = ['<text x="12" y="22" font-size="14">Times as fast as PHP, which is the orange line</text>']
    height = 0
    for index, column in enumerate(COLUMNS):
        top = 38
        for section in column:
            drawn, top = draw_section(section, 12 + index * COLUMN_WIDTH, top, scale)
            shapes += drawn
        height = max(height, top)
    size = f'width="{len(COLUMNS) * COLUMN_WIDTH}" height="{height}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12" fill="#1d2330">')
    print(f'<rect {size} fill="white"/>', *shapes, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
