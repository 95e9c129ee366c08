"""The chart of docs/performance.md: each contestant's time as a multiple of the floor."""

from collections.abc import Mapping
from html import escape
from operator import truediv
from statistics import median

from bench.jobs import OURS
from bench.race import Outcome

WIDTH, LEFT, RIGHT, LINE, HEADING = 640, 110, 50, 17, 28


def chart_of(outcomes: Mapping[str, Outcome]) -> str:
    groups = {
        title: {
            name: median(map(truediv, seconds, each.floor_seconds)) for name, seconds in each.seconds.items()
        }
        for title, each in outcomes.items()
    }
    unit = (WIDTH - LEFT - RIGHT) / max(max(ratios.values()) for ratios in groups.values())
    parts = [
        '<text x="10" y="20">Time as a multiple of the floor, which is the line. Shorter is better.</text>'
    ]
    y = 20
    for title, ratios in groups.items():
        y += HEADING
        parts.append(f'<text x="10" y="{y}" font-weight="bold">{escape(title)}</text>')
        top = y + 5
        for name, ratio in sorted(ratios.items(), key=lambda each: each[1]):
            y += LINE
            colour = "#2b6fd6" if name == OURS else "#b4b4bc"
            parts += [
                f'<text x="{LEFT - 8}" y="{y}" text-anchor="end">{name}</text>',
                f'<rect x="{LEFT}" y="{y - 11}" width="{ratio * unit:.1f}" height="13" fill="{colour}"/>',
                f'<text x="{LEFT + ratio * unit + 6:.1f}" y="{y}">{ratio:.1f}</text>',
            ]
        parts.append(f'<path d="M{LEFT + unit:.1f} {top}V{y + 3}" stroke="black"/>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 14}" '
            'font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )
