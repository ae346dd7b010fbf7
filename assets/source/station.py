"""The platform by the lake, and the traveller who has just stepped onto it."""

from random import Random

import nature
import props
from palette import (
    AMBER,
    BRASS,
    CORAL,
    CREAM,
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
from svg import (
    HEIGHT,
    WIDTH,
    Picture,
    circle,
    ellipse,
    glow,
    linear,
    path,
    place,
    rect,
    stroke,
    vertical,
)

HORIZON = 440
GROUND = 590
GLOW_X = 1330


def _view(rng: Random) -> str:
    light = nature.Light(
        GLOW_X, MAUVE, INDIGO, "#ffc0a8", mix(VIOLET, ICE, 0.35), mix(MAUVE, ROSE, 0.5)
    )
    peaks = [(380, 230), (680, 290), (900, 190), (1090, 100), (1720, 140), (1900, 240)]
    ranges = nature.mountains(rng, peaks, HORIZON, light)
    cape = [(1200, 474), (1370, 432), (1500, 428), (1720, 440), (WIDTH, 410)]
    return "".join(
        [
            rect(0, 0, WIDTH, HORIZON, vertical(0, HORIZON, NIGHT, INDIGO, VIOLET, ROSE, CORAL)),
            nature.stars(rng, WIDTH, 300, 150),
            glow(GLOW_X, HORIZON, 720, 340, AMBER, 0.95),
            nature.cloud(rng, 1130, 220, 420, MAUVE, CORAL),
            nature.cloud(rng, 1680, 150, 480, VIOLET, ROSE),
            ranges,
            rect(0, HORIZON, WIDTH, 160, vertical(HORIZON, GROUND, CORAL, ROSE, MAUVE)),
            nature.reflection(ranges, HORIZON, 0.4),
            nature.ripples(rng, WIDTH, HORIZON, GROUND, AMBER, 50),
            place(1400, 436, 0.52, props.lighthouse(mix(MAUVE, ICE, 0.35), WINE, NIGHT, lit=False)),
            place(1480, 431, 0.42, props.cottage(VIOLET, NIGHT)),
            nature.hill(cape, 474, INDIGO),
            nature.forest(rng, cape, (1560, WIDTH), 28, 64, INDIGO),
        ]
    )


def _paving(rng: Random) -> str:
    """Flagstones in perspective, each a slightly different shade."""
    parts = [
        rect(
            0, GROUND, WIDTH, 490, vertical(GROUND, HEIGHT, mix(VIOLET, MAUVE, 0.5), INDIGO, NIGHT)
        )
    ]
    vanishing_y, top, row = 200, float(GROUND), 0
    while top < HEIGHT:
        bottom = vanishing_y + (top - vanishing_y) * 1.075
        for column in range(-12, 12):
            left = (column + row % 2 / 2) * 0.26
            corners = [(left, top), (left + 0.26, top), (left + 0.26, bottom), (left, bottom)]
            slab = (
                "M"
                + "L".join(f"{960 + u * (y - vanishing_y):.1f} {y:.1f}" for u, y in corners)
                + "z"
            )
            parts += [path(slab, ROSE, rng.uniform(0, 0.07)), stroke(slab, NIGHT, 1.6, 0.2)]
        top, row = bottom, row + 1
    return "".join(parts)


def _opening(x: float, height: float) -> str:
    """A lit, arched window or door, and the light that it spills."""
    spill = linear((0, GROUND), (0, 840), (0, AMBER, 0.36), (1, AMBER, 0))
    return "".join(
        [
            glow(x + 36, 470, 120, 140, AMBER, 0.4),
            path(f"M{x - 7} {447 + height}V440a43 43 0 0 1 86 0v{height + 7}z", WINE),
            path(
                f"M{x} {440 + height}V440a36 36 0 0 1 72 0v{height}z",
                vertical(404, 560, CREAM, AMBER),
            ),
            stroke(f"M{x + 36} 404v{height + 36}M{x} 444h72M{x} 486h72", WINE, 4),
            path(f"M{x} {GROUND}h72L{x * 1.35 + 10} 840h-150z", spill),
        ]
    )


def _house() -> str:
    wall = vertical(300, GROUND, VIOLET, mix(MAUVE, ROSE, 0.6), MAUVE)
    return "".join(
        [
            rect(0, 340, 520, GROUND - 340, wall),
            rect(0, 556, 526, GROUND - 556, INDIGO),
            rect(400, 212, 34, 70, NIGHT),
            path("M0 256H480L572 350H0z", NIGHT),
            stroke("M480 256L572 350", ROSE, 2.5),
            *(path(f"M{x} 349h20v14l-10 10-10-10z", WINE) for x in range(0, 560, 20)),
            path("M166 376V270L266 190 366 270V376z", wall),
            stroke("M150 282L266 188 382 282", INK, 15),
            glow(266, 288, 100, 100, AMBER, 0.5),
            circle(266, 288, 41, NIGHT),
            circle(266, 288, 35, CREAM),
            stroke("M266 262v26l-17 8", NIGHT, 4),
            *(place(x, 354, 0.7, props.ram_horns(AMBER, 3)) for x in range(194, 340, 36)),
            _opening(60, 90),
            _opening(230, 143),
            _opening(400, 90),
        ]
    )


def platform() -> Picture:
    rng = Random(12)
    lamps = (760, 1730)
    return Picture(
        "".join(
            [
                _view(rng),
                _paving(rng),
                glow(GLOW_X - 100, 640, 700, 130, CORAL, 0.4),
                stroke("M520 520H1920M520 536H1920M520 580H1920", NIGHT, 5),
                stroke("".join(f"M{x} 536v44" for x in range(530, WIDTH, 20)), NIGHT, 3),
                *(
                    rect(x - 6, 510, 12, 80, NIGHT) + circle(x, 506, 9, NIGHT)
                    for x in range(610, WIDTH, 160)
                ),
                rect(0, GROUND - 5, WIDTH, 7, NIGHT),
                nature.spruce(rng, 50, 560, 520, INK),
                nature.spruce(rng, 560, 580, 330, NIGHT),
                _house(),
                *(
                    glow(x, 650, 330, 85, AMBER, 0.55) + place(x, 596, 0.95, props.street_lamp())
                    for x in lamps
                ),
                place(880, 606, 0.85, props.bench()),
            ]
        )
    )


def traveller() -> Picture:
    """Aigul from behind, looking across the water. Lines up with `platform`."""
    skin, hair = "#d99277", INK
    shadow = linear((0, 0), (0, 170), (0, INK, 0.55), (1, INK, 0))
    dress = linear((-70, 0), (70, 0), (0, MAUVE), (0.6, "#e2aab4"), (1, CREAM))
    vest = linear((-50, 0), (50, 0), (0, WINE), (1, RED))
    braids = [(-13 - i * 0.9 - i * i * 0.05, -346 + i * 11) for i in range(11)]
    braids += [(x + 28 - i * 0.3, y) for i, (x, y) in enumerate(braids)]
    figure = [
        path("M-32-4H126L70 170H-170z", shadow),
        path("M-28-90h20l-3 78 2 12h-21l3-14zM8-90h20l-4 76 10 9v5H8l2-14z", INK),
        path("M-27-246C-50-190-66-130-88-88Q-50-66-10-74T58-78C54-140 44-200 27-246z", dress),
        stroke("M-81-98Q-48-79-10-86T56-90", RED, 5),
        stroke("M-20-190Q-30-140-44-104M14-190Q18-140 16-100", MAUVE, 2.5, 0.5),
        stroke("M-52-226l-1 26M55-226l9 24", skin, 12),
        stroke("M-34-312Q-52-270-52-226M34-312Q47-270 55-226", dress, 19),
        rect(-9, -350, 18, 30, skin),
        path(
            "M-10-330L-37-320Q-28-280-25-250L-44-186Q0-172 42-186L25-250Q28-280 37-320L10-330z",
            vest,
        ),
        stroke("M-42-191Q0-177 40-191", AMBER, 3),
        place(0, -208, 0.75, props.ram_horns(AMBER, 3)),
        ellipse(8, -364, 23, 28, skin),
        ellipse(-1, -368, 27, 30, hair),
        *(ellipse(x, y, 6.5, 8, hair) for x, y in braids),
        path("M-28-378L-25-400Q-2-411 22-402L27-381Q0-388-28-378", vest),
        stroke("M-27-382Q0-392 26-385", AMBER, 2.5),
        stroke("M76-66v-12h26v12", INK, 4),
        rect(48, -68, 84, 66, linear((48, 0), (132, 0), (0, WINE), (1, BRASS)), radius=7),
        stroke("M66-66v62M114-66v62", NIGHT, 5, 0.7),
    ]
    return Picture(place(1110, 770, 1.05, *figure))
