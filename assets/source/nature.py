"""Sky, mountains, water and plants."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from palette import CREAM, mix
from svg import (
    Paint,
    Point,
    circle,
    clip,
    ellipse,
    glow,
    path,
    place,
    polygon,
    rect,
    stroke,
    vertical,
)

Peak = tuple[float, float]
"""The summit's x and its height over the base."""


@dataclass(frozen=True)
class Light:
    """How a mountain range is lit: from `source_x`, fading into `haze` at its foot."""

    source_x: float
    rock: str
    rock_shade: str
    snow: str
    snow_shade: str
    haze: str


def stars(rng: Random, width: float, depth: float, count: int) -> str:
    """Stars that thin out and dim towards `depth`."""
    parts = []
    for i in range(count):
        x, y = rng.uniform(0, width), depth * rng.random() ** 1.4
        opacity = (1 - y / depth) * rng.uniform(0.45, 1)
        if i % 22:
            parts.append(circle(x, y, rng.uniform(0.9, 2.1), CREAM, opacity))
        else:
            sparkle = path("M0-10Q1-1 10 0Q1 1 0 10Q-1 1-10 0Q-1-1 0-10", CREAM, opacity**0.5)
            parts.append(place(x, y, rng.uniform(0.7, 1.2), sparkle))
    return "".join(parts)


def moon(x: float, y: float, scale: float) -> str:
    crescent = path("M8-40A41 41 0 1 0 38 15A35 35 0 0 1 8-40", CREAM)
    return place(x, y, scale, glow(0, 0, 170, 170, CREAM, 0.22), crescent)


def cloud(rng: Random, x: float, y: float, width: float, top: str, belly: str) -> str:
    """A long, flat-bottomed cloud, lit from below."""
    rise = width * 0.085
    paint = vertical(y - rise, y + 4, top, mix(top, belly, 0.35), belly)
    parts = []
    for offset, reach, height in ((0, 0.5, 0.3), (-0.1, 0.24, 0.95), (0.13, 0.22, 0.62)):
        cx, r, h = x + width * (offset + rng.uniform(-0.04, 0.04)), width * reach, rise * height
        side = f"c{r * 0.6} {-h * 0.15} {r * 0.6} {-h} {r} {-h}s{r * 0.4} {h * 0.85} {r} {h}"
        parts.append(path(f"M{cx - r} {y}{side}q{-r} 7 {-2 * r} 0", paint))
    wisp_x = x + width * rng.uniform(-0.3, 0.3)
    parts.append(ellipse(wisp_x, y + 17, width * 0.3, 3, belly, 0.7))
    return "".join(parts)


def _jagged(rng: Random, start: Point, end: Point, steps: int, sway: float) -> list[Point]:
    points = [start]
    for i in range(1, steps):
        t = (i + rng.uniform(-0.3, 0.3)) / steps
        x = start[0] + (end[0] - start[0]) * t + (-1) ** i * sway * rng.uniform(0.2, 1)
        points.append((x, start[1] + (end[1] - start[1]) * t))
    return [*points, end]


def _mountain(rng: Random, peak: Peak, base: float, light: Light) -> str:
    x, height = peak
    top = base - height
    sunward = 1 if light.source_x > x else -1
    reach = sunward * height * rng.uniform(1.25, 1.5)
    near = _jagged(rng, (x, top), (x + reach, base), 8, height * 0.065)
    far = _jagged(rng, (x, top), (x - reach, base), 8, height * 0.065)
    spine = _jagged(rng, (x, top), (x + reach * 0.12, base), 7, height * 0.11)
    outline = [*reversed(far), *near]

    shade = [[*reversed(far), *spine]]
    for gx, gy in near[2:7:2]:
        foot = (gx - reach * 0.06, gy + height * 0.38)
        gully = _jagged(rng, (gx, gy), foot, 4, height * 0.035)
        shade.append([*gully, (gx - reach * 0.12, gy + height * 0.17)])

    snowline = [
        (x + height * i / 13, top + height * (0.36 + (-1) ** i * rng.uniform(0.01, 0.11)))
        for i in range(-12, 13)
    ]
    cap = [(x - height, top), *snowline, (x + height, top)]

    def face(rock: str, snow: str) -> str:
        body = polygon(outline, vertical(top + height * 0.3, base, rock, light.haze))
        return body + polygon(cap, vertical(top, top + height * 0.8, snow, mix(snow, rock, 0.6)))

    shaded = clip(
        "".join(polygon(p, "#000") for p in shade), face(light.rock_shade, light.snow_shade)
    )
    return clip(polygon(outline, "#000"), face(light.rock, light.snow), shaded)


def mountains(rng: Random, peaks: Sequence[Peak], base: float, light: Light) -> str:
    """Snowy, faceted peaks; the lower ones stand in front."""
    ordered = sorted(peaks, key=lambda peak: -peak[1])
    return "".join(_mountain(rng, peak, base, light) for peak in ordered)


def height_at(crest: Sequence[Point], x: float) -> float:
    """The height of a smooth line through `crest`."""
    for (x0, y0), (x1, y1) in pairwise(crest):
        if x <= x1:
            return y0 + (y1 - y0) * (1 - math.cos(math.pi * (x - x0) / (x1 - x0))) / 2
    return crest[-1][1]


def hill(crest: Sequence[Point], base: float, paint: Paint) -> str:
    left, right = int(crest[0][0]), int(crest[-1][0])
    line = [(x, height_at(crest, x)) for x in [*range(left, right, 6), right]]
    return polygon([(left, base), *line, (right, base)], paint)


def spruce(rng: Random, x: float, y: float, height: float, paint: Paint) -> str:
    """A tall, narrow Tian Shan spruce standing at (x, y)."""
    tiers = max(5, round(height**0.5 * 0.62))
    step = height * 0.93 / tiers
    parts = [rect(x - height * 0.011, y - height * 0.5, height * 0.022, height * 0.56, paint)]
    for i in range(tiers):
        top = y - height + max(0, i - 1.2) * step
        low = y - height + (i + 1.1) * step
        left, right = (height * 0.17 * (i + 1) / tiers * rng.uniform(0.8, 1.15) for _ in "lr")
        bough = (
            f"M{x} {top}Q{x - left * 0.25} {low - step * 0.6} {x - left} {low}"
            f"l{left * 0.3} {step * 0.06}l{-left * 0.06} {step * 0.2}L{x} {low}"
            f"l{right * 0.72} {step * 0.34}l{-right * 0.05} {-step * 0.2}L{x + right} {low + step * 0.1}"
            f"Q{x + right * 0.25} {low - step * 0.6} {x} {top}"
        )
        parts.append(path(bough, paint))
    return "".join(parts)


def forest(
    rng: Random, crest: Sequence[Point], span: Point, count: int, height: float, paint: Paint
) -> str:
    """Spruces along a hill's crest, between the two x of `span`."""
    places = [rng.uniform(*span) for _ in range(count)]
    return "".join(
        spruce(rng, x, height_at(crest, x) + height * 0.12, height * rng.uniform(0.55, 1), paint)
        for x in places
    )


def meadow(rng: Random, crest: Sequence[Point], count: int, colour: str, flower: str) -> str:
    """Tufts of grass along a crest, with a poppy in some."""
    parts = []
    for i in range(count):
        x = rng.uniform(crest[0][0], crest[-1][0])
        y = height_at(crest, x) + 6
        for _ in range(4):
            lean, tall = rng.uniform(-26, 30), rng.uniform(20, 58)
            blade = f"M{x - 3} {y}q0 {-tall * 0.6} {lean} {-tall}q{6 - lean} {tall * 0.4} {7 - lean} {tall}"
            parts.append(path(blade, colour))
        if i % 3 == 0:
            lean, tall = rng.uniform(-14, 14), rng.uniform(40, 84)
            parts.append(stroke(f"M{x} {y}q0 {-tall / 2} {lean} {-tall}", colour, 2.5))
            cup = path("M-10-10Q-5-13-2-9Q4-15 11-9Q10 3 0 3Q-10 3-10-10", flower)
            parts.append(place(x + lean, y - tall, rng.uniform(0.7, 1.1), cup))
    return "".join(parts)


def ripples(rng: Random, width: float, top: float, bottom: float, colour: str, count: int) -> str:
    parts = []
    for _ in range(count):
        near = rng.random() ** 1.6
        x, y = rng.uniform(0, width), top + 4 + (bottom - top) * near
        length = rng.uniform(25, 80) * (1 + near * 1.8)
        parts.append(ellipse(x, y, length, 0.9 + near * 1.8, colour, rng.uniform(0.15, 0.4)))
    return "".join(parts)


def glitter(rng: Random, x: float, top: float, bottom: float, width: float, colour: str) -> str:
    """The broken path that a light lays on water."""
    parts = [glow(x, (top * 2 + bottom) / 3, width * 2, (bottom - top) / 2, colour, 0.4)]
    y = top + 3
    while y < bottom:
        near = (y - top) / (bottom - top)
        cx = x + rng.uniform(-1, 1) * width * (0.15 + near * 0.6)
        length = width * rng.uniform(0.35, 1)
        parts.append(ellipse(cx, y, length, 1.6 + near * 3, colour, 0.95 - near * 0.85))
        y += 6 + near * 17
    return "".join(parts)


def reflection(scenery: str, waterline: float, opacity: float) -> str:
    flip = f"translate(0 {waterline * 1.7}) scale(1 -0.7)"
    return f'<g opacity="{opacity}" transform="{flip}">{scenery}</g>'


def birds(rng: Random, x: float, y: float, count: int, colour: str) -> str:
    bird = path("M-16-5Q-6-9 0-1Q7-11 17-8Q7-6 0 4Q-6-4-16-5", colour)
    return "".join(
        place(x + i * 38, y - i * 9 + rng.uniform(-26, 26), rng.uniform(0.6, 1.15), bird)
        for i in range(count)
    )
