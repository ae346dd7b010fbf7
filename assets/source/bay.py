"""The demo's bay, plane by plane: at dusk before the storm, and at night after it."""

from random import Random

import nature
import props
from palette import (
    AMBER,
    BLUE,
    CORAL,
    ICE,
    INDIGO,
    INK,
    MAUVE,
    NIGHT,
    RED,
    ROSE,
    VIOLET,
    WINE,
    mix,
)
from shore import MOONLIGHT
from svg import (
    Picture,
    circle,
    clip,
    cut_out,
    glow,
    linear,
    path,
    place,
    rect,
    rim,
    stroke,
    vertical,
)

WIDTH, HEIGHT = 2200, 1400
HORIZON = 820
PEAKS = [(90, 190), (390, 240), (680, 160), (940, 175), (1170, 85), (1830, 190), (2120, 230)]


def _view(rng: Random, sky: str, light: nature.Light, water: list[str], ripple: str) -> str:
    ranges = nature.mountains(rng, PEAKS, HORIZON, light)
    return "".join(
        [
            sky,
            ranges,
            rect(0, HORIZON, WIDTH, HEIGHT, vertical(HORIZON, HORIZON + 440, *water)),
            nature.reflection(ranges, HORIZON, 0.38),
            nature.ripples(rng, WIDTH, HORIZON, HEIGHT, ripple, 170),
        ]
    )


def dusk() -> Picture:
    colours = (NIGHT, NIGHT, INDIGO, VIOLET, MAUVE, ROSE, CORAL)
    sky = rect(0, 0, WIDTH, HEIGHT, vertical(0, HORIZON, *colours))
    afterglow = glow(1420, HORIZON, 900, 340, AMBER, 0.95)
    light = nature.Light(
        1420, MAUVE, INDIGO, "#ffc0a8", mix(VIOLET, ICE, 0.35), mix(MAUVE, ROSE, 0.5)
    )
    water = [CORAL, MAUVE, VIOLET, INDIGO, NIGHT]
    return Picture(_view(Random(12), sky + afterglow, light, water, CORAL), WIDTH, HEIGHT)


def night() -> Picture:
    rng = Random(21)
    sky = [
        rect(0, 0, WIDTH, HEIGHT, vertical(0, HORIZON, INK, INK, NIGHT, INDIGO, VIOLET)),
        glow(1100, HORIZON, 1200, 380, ROSE, 0.55),
        glow(700, 330, 900, 260, BLUE, 0.35),
        nature.stars(rng, WIDTH, 780, 760),
        nature.moon(1940, 380, 0.9),
    ]
    water = [mix(MAUVE, BLUE, 0.35), INDIGO, NIGHT]
    view = _view(Random(12), "".join(sky), MOONLIGHT, water, mix(ICE, VIOLET, 0.4))
    return Picture(view, WIDTH, HEIGHT)


def cape() -> Picture:
    """The dark lighthouse on its rock. The lamp is 400 from the left and 100 from the top."""
    rng = Random(21)
    top = [(-140, 0), (160, -8), (380, -30), (800, -80)]
    cliff = "M-380 110L-300 84-262 88-210 46-176 40-140-2H800V130Q100 134-380 110"
    facets = (
        "M-140 0L-176 42-210 48-240 98-172 70-152 92-106 32-58 58-30 0z"
        "M-300 86L-350 106-280 106-262 90zM10 20L-24 104 40 62 72 86 84 24z"
    )
    land = "".join(
        [
            nature.forest(rng, top, (270, 800), 22, 190, NIGHT),
            place(0, 0, 1, props.lighthouse("#e6c6cc", RED, NIGHT, lit=False)),
            path(cliff, vertical(0, 130, NIGHT, INK)),
            nature.hill(top, 20, NIGHT),
            path(facets, vertical(0, 120, VIOLET, NIGHT)),
        ]
    )
    return cut_out(
        -400, -440, 1200, 760, nature.reflection(land, 116, 0.25), rim(MAUVE, -2, -1, land)
    )


def quay() -> Picture:
    """A railing and a lamp; the paving begins at y = 0."""
    width = 2400
    rails = "".join(f"M0 {y}H{width}" for y in (-150, -116, -20))
    scrolls = (place(x, -66, 2.1, props.ram_horns(INK, 2.4)) for x in range(50, width, 100))
    posts = (
        rect(x - 9, -170, 18, 170, INK) + circle(x, -178, 15, INK) for x in range(0, width, 400)
    )
    return cut_out(
        0,
        -1000,
        width,
        1300,
        rim(mix(MAUVE, ROSE, 0.4), 1, -2, stroke(rails, INK, 8), *scrolls, *posts),
        rect(0, 0, width, 300, vertical(0, 140, INDIGO, INK)),
        glow(400, 30, 520, 70, AMBER, 0.6),
        place(400, 8, 1.75, props.street_lamp()),
    )


def tower() -> Picture:
    """The lighthouse from close by. Its windows are holes, for a light to pass behind."""
    wall = "M-260 0Q-176-700-156-1350H156Q176-700 260 0z"
    stairs = [(-60, -250), (44, -470), (-44, -690), (36, -910), (-24, -1130)]
    windows = "".join(f"M{x - 32} {y + 56}v-80a32 32 0 0 1 64 0v80z" for x, y in stairs)
    bands = "".join(f"M-300 {y}q300-70 600 0v-220q-300-70-600 0z" for y in (-220, -660, -1100))
    courses = "".join(f"M-300 {y}q300-70 600 0" for y in range(0, -1350, -44))
    shade = linear((-220, 0), (220, 0), (0, NIGHT, 0.1), (0.35, NIGHT, 0.2), (1, INK, 0.85))
    masonry = "".join(
        [
            rect(-300, -1350, 600, 1350, "#cbb6d6"),
            path(bands, mix(RED, WINE, 0.4)),
            stroke(courses, NIGHT, 2, 0.14),
            rect(-300, -1350, 600, 1350, shade),
        ]
    )
    pierced = f'<path d="{wall}{windows}" clip-rule="evenodd"/>'
    bars = "".join(f"M{x} {y - 56}v112M{x - 32} {y - 8}h64" for x, y in stairs)
    balusters = "".join(f"M{x}-1480v90" for x in range(-220, 221, 40))
    lantern = [
        path("M-158-1300L-232-1372v-28H232v28L158-1300z", INK),
        rect(-124, -1680, 248, 280, vertical(-1680, -1400, NIGHT, BLUE), 0.85),
        path("M-30-1620C-76-1580-76-1470-44-1440V-1400H44V-1440C76-1470 76-1580 30-1620z", VIOLET),
        stroke("M-124-1680v280M-50-1680v280M50-1680v280M124-1680v280", INK, 9),
        stroke(f"M-220-1480H220{balusters}", INK, 7),
        path(
            "M-164-1672Q-136-1790 0-1826Q136-1790 164-1672z",
            linear((-164, 0), (164, 0), (0, RED), (1, NIGHT)),
        ),
        stroke("M-164-1672H164M0-1826v-90", INK, 12),
        circle(0, -1844, 20, INK),
    ]
    return cut_out(
        -280,
        -1940,
        560,
        1940,
        clip(pierced, masonry),
        stroke(windows + bars, INK, 6),
        rim(mix(ICE, VIOLET, 0.4), -3, -2, *lantern),
    )


def ornament() -> Picture:
    """The rule under the title."""
    fade = linear((50, 0), (300, 0), (0, AMBER), (1, AMBER, 0))
    rule = rect(50, -1, 250, 2.5, fade) + path("M40 0l7-7 7 7-7 7z", AMBER)
    horns = place(0, 0, 1.4, props.ram_horns(AMBER, 2.2))
    return cut_out(-300, -24, 600, 48, rule, place(0, 0, 1, rule, mirror=True), horns)
