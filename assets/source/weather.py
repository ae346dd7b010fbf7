"""The demo's storm: clouds and waves that tile, a bolt, and the mask that it arrives through."""

import math
from itertools import pairwise
from random import Random

from palette import BLUE, CREAM, ICE, INDIGO, INK, MAUVE, NIGHT, TEAL, VIOLET, mix
from svg import (
    Paint,
    Picture,
    Point,
    blur,
    circle,
    clip,
    cut_out,
    ellipse,
    linear,
    path,
    place,
    rect,
    repeated,
    stroke,
    vertical,
)

TILE = 1920
FOAM = "#e2ecff"


def _cloud_bank(rng: Random, base: float, size: float, body: str, edge: str) -> str:
    """Billows that hang down to about `base`, lit from below."""
    phase = rng.uniform(0, math.tau)
    billows = []
    x = 0.0
    while x < TILE:
        radius = size * rng.choice((0.45, 0.6, 0.8, 1.1, 1.4))
        swell = math.sin(x / TILE * 3 * math.tau + phase) * size * 0.55
        billows.append((x, base + swell - radius * 0.3, radius))
        x += radius * 0.7 + size * 0.45

    def silhouette(lift: float, paint: Paint) -> str:
        shapes = (
            ellipse(x - lift * r * 0.6, y - lift * r, r * 1.25, r * 0.9, paint)
            + rect(x - r * 1.1, -50, r * 2.2, y + 50 - lift * r - size * 0.4, paint)
            for x, y, r in billows
        )
        return repeated(TILE, *shapes)

    depth = vertical(base - size * 1.8, base + size, mix(body, INK, 0.5), body)
    lit = silhouette(0, edge) + silhouette(0.07, mix(body, edge, 0.4))
    return lit + silhouette(0.34, depth)


def clouds() -> Picture:
    rng = Random(6)
    banks = (
        (720, 40, mix(VIOLET, MAUVE, 0.3), mix(MAUVE, "#ffb0a0", 0.4)),
        (630, 62, mix(INDIGO, VIOLET, 0.6), MAUVE),
        (490, 88, mix(INDIGO, VIOLET, 0.2), mix(VIOLET, MAUVE, 0.4)),
        (310, 112, mix(NIGHT, INDIGO, 0.6), VIOLET),
        (90, 130, NIGHT, mix(INDIGO, VIOLET, 0.4)),
    )
    return Picture("".join(_cloud_bank(rng, *bank) for bank in banks), TILE, 800)


def _breaker(rng: Random, width: float, height: float) -> str:
    """A wave that curls to the left, from trough to trough along y = 0."""

    def at(*points: Point) -> str:
        return " ".join(f"{width * (1 - u):.1f} {-height * v:.1f}" for u, v in points)

    back = f"M{at((-0.02, 0))}C{at((0.3, 0), (0.38, 1), (0.66, 1))}"
    lip = f"C{at((0.78, 1), (0.86, 0.86), (0.86, 0.66))}"
    face = f"C{at((0.8, 0.8), (0.71, 0.72), (0.73, 0.46), (0.75, 0.14), (0.86, 0), (1.02, 0))}"
    outline = f"{back}{lip}{face}V420H{width * 1.02}z"
    water = vertical(-190, 170, mix(TEAL, ICE, 0.2), mix(TEAL, BLUE, 0.6), INDIGO, NIGHT)
    streaks = (
        place(i * 5, i * 24, 1, stroke(back, vertical(-height, -8, ICE, BLUE), 3, 0.6 - i * 0.13))
        for i in range(1, 4)
    )
    crest = [(u / 100, 1 - ((u - 66) / (42 if u < 66 else 37)) ** 2) for u in range(44, 88, 3)]
    foam = (
        circle(width * (1 - u), -height * v, height * v**3 * rng.uniform(0.08, 0.19), FOAM)
        for u, v in crest
    )
    spray = (
        circle(width * rng.uniform(0.04, 0.3), -height * rng.uniform(0.8, 1.2), size, FOAM, 0.8)
        for size in (1.5, 2, 2, 2.5, 3, 3, 4)
    )
    body = path(outline, water)
    return body + clip(body, *streaks, stroke(back + lip, FOAM, 9), *foam) + "".join(spray)


def waves() -> Picture:
    rng = Random(3)
    troughs = (0, 430, 730, 1240, 1560, TILE)
    breakers = (
        place(left, 0, 1, _breaker(rng, right - left, (right - left) * 0.33))
        for left, right in pairwise(troughs)
    )
    return cut_out(0, -220, TILE, 620, repeated(TILE, *breakers))


def _fork(rng: Random, start: Point, steps: int, lean: float, width: float) -> str:
    x, y = start
    parts = []
    for step in range(steps):
        end = (x + lean + (-1) ** step * rng.uniform(4, 34), y + rng.uniform(18, 46))
        thickness = width * (1 - 0.8 * step / steps)
        parts.append(stroke(f"M{x} {y}L{end[0]} {end[1]}", "#ffffff", thickness))
        if width > 5 and step % 4 == 2:
            parts.append(_fork(rng, end, 6, (-1) ** (step // 4) * 22, thickness * 0.4))
        x, y = end
    return "".join(parts)


def bolt() -> Picture:
    strike = _fork(Random(5), (0, 0), 16, -3, 11)
    return cut_out(-260, -40, 520, 680, blur(14, strike) * 2, strike)


def puff() -> Picture:
    """One particle of the engine's steam."""
    return cut_out(-32, -32, 64, 64, circle(0, 0, 30, vertical(-30, 30, CREAM, "#ffd0b0")))


def billows() -> Picture:
    """A dissolve's mask: round clouds that roll in from the left."""
    rng = Random(9)
    parts = [rect(0, 0, 960, 540, linear((0, 0), (960, 0), (0, "#ffffff"), (1, "#000000")))]
    for x in range(1100, 0, -2):
        grey = mix("#ffffff", "#000000", x / 1100)
        parts.append(circle(x - 90, rng.uniform(-20, 560), rng.uniform(24, 70), grey))
    return Picture("".join(parts), 960, 540)
