"""A ship's plan, in a box from -50 to 50 each way."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

from driftline.draw.paper.page import Ink
from driftline.draw.silhouettes import mount_points, outline
from driftline.draw.svg import tag
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.terms import ROCKETS


def plan(design: Design, ink: Ink) -> Markup:
    """Within its firing arcs, with a mark on each mount that is armed."""
    ring = {"fill": "none", "stroke": ink.line, "stroke_width": 0.5}
    scale = min(0.95, 0.68 + 0.07 * max(0, design.size - 7))
    ship = tag(
        "g",
        *_drive(design, ink),
        tag(
            "polygon",
            points=outline(design),
            fill=ink.wash,
            stroke=ink.text,
            stroke_width=1.4,
            stroke_linejoin="round",
        ),
        tag("path", d="M-4 -19l4 -6l4 6M0 0V13M-7 29h14", fill="none", stroke=ink.muted, stroke_width=0.7),
        *_mounts(design, ink),
        transform=f"scale({scale:.2f})",
    )
    return tag(
        "g",
        tag("circle", r=48, **ring),
        tag("circle", r=34, stroke_dasharray="1 2", **ring),
        tag("path", d="M-34 -34L34 34M-34 34L34 -34M-48 0H48M0 -48V48", **ring),
        ship,
    )


def _drive(design: Design, ink: Ink) -> Iterator[Markup]:
    drive = design.drive
    if drive.kind in ROCKETS:
        yield tag("path", d=f"M-7 36L0 {min(52, 43 + 2.5 * drive.g):.0f}L7 36z", fill=ink.warm)
    elif drive.g:
        for bar in range(min(3, int(drive.g + 0.5) or 1)):
            yield tag("path", d=f"M{2 * bar - 8} {40 + 4 * bar}h{16 - 4 * bar}", stroke=ink.accent, stroke_width=1.8)


def _mounts(design: Design, ink: Ink) -> Iterator[Markup]:
    for mount, count in Counter(weapon.mount for weapon in design.weapons).items():
        x, y = mount_points(design)[mount]
        yield tag("circle", cx=x, cy=y, r=4.6, fill=ink.accent)
        yield tag(
            "text", str(count), x=x, y=y + 2.3, font_size=6.4, font_weight=700, text_anchor="middle", fill=ink.paper
        )
