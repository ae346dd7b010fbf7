"""The closing picture: the lit lighthouse over the lake at night."""

from random import Random

import nature
import props
from palette import (
    AMBER,
    BLUE,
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
from svg import HEIGHT, WIDTH, Picture, circle, glow, linear, path, place, polygon, rect, vertical

HORIZON = 640
TOWER_X, TOWER_FOOT, TOWER_SCALE = 1320, 640, 1.05
LAMP_Y = TOWER_FOOT - props.LAMP_HEIGHT * TOWER_SCALE
MOONLIGHT = nature.Light(300, BLUE, NIGHT, ICE, mix(BLUE, VIOLET, 0.35), mix(VIOLET, BLUE, 0.3))


def night_view(rng: Random) -> str:
    """Sky, mountains and water, which the lamp room's windows also look out on."""
    peaks = [(60, 190), (330, 280), (600, 190), (850, 230), (1080, 130), (1650, 270), (1900, 200)]
    ranges = nature.mountains(rng, peaks, HORIZON, MOONLIGHT)
    return "".join(
        [
            rect(0, 0, WIDTH, HORIZON, vertical(0, HORIZON, INK, NIGHT, INDIGO, VIOLET, MAUVE)),
            glow(700, HORIZON, 900, 330, ROSE, 0.6),
            nature.stars(rng, WIDTH, 560, 420),
            nature.moon(362, 165, 0.9),
            ranges,
            rect(
                0,
                HORIZON,
                WIDTH,
                440,
                vertical(HORIZON, HEIGHT, mix(MAUVE, BLUE, 0.35), INDIGO, NIGHT),
            ),
            nature.reflection(ranges, HORIZON, 0.35),
            nature.ripples(rng, WIDTH, HORIZON, HEIGHT, mix(ICE, VIOLET, 0.4), 110),
        ]
    )


def _beam(reach: float, drop: float) -> str:
    """Three nested wedges. Each fades over its own length, or their 8-bit steps would add up."""
    wedges = []
    for spread, length in ((1, 0.83), (0.62, 1), (0.28, 1.13)):
        end = TOWER_X + reach * length
        paint = linear((TOWER_X, 0), (end, 0), (0, CREAM, 0.46), (0.3, AMBER, 0.2), (1, CORAL, 0))
        root, tip = 22 * spread, 210 * spread * length
        upper = [(TOWER_X, LAMP_Y - root), (end, LAMP_Y + drop * length - tip)]
        lower = [(end, LAMP_Y + drop * length + tip), (TOWER_X, LAMP_Y + root)]
        wedges.append(polygon(upper + lower, paint))
    return "".join(wedges)


def _headland(rng: Random) -> str:
    top = [(1180, 640), (1480, 632), (1700, 610), (WIDTH, 570)]
    cliff = "M960 770L1030 738 1062 742 1110 690 1146 682 1180 638H1920V800Q1400 800 960 770"
    facets = (
        "M1180 640L1146 684 1110 692 1084 750 1150 716 1168 742 1214 672 1262 700 1290 640z"
        "M1030 740L984 766 1046 764 1062 744zM1330 660L1296 750 1360 704 1392 730 1404 664z"
    )
    return "".join(
        [
            nature.forest(rng, top, (1590, WIDTH), 16, 210, NIGHT),
            place(1480, 636, 1, props.cottage(mix(MAUVE, ICE, 0.3), NIGHT)),
            place(
                TOWER_X, TOWER_FOOT, TOWER_SCALE, props.lighthouse("#f3d6cc", RED, NIGHT, lit=True)
            ),
            path(cliff, vertical(640, 800, NIGHT, INK)),
            nature.hill(top, 660, NIGHT),
            path(facets, vertical(640, 780, VIOLET, NIGHT)),
            glow(1380, 644, 220, 30, AMBER, 0.5),
        ]
    )


def shore() -> Picture:
    rng = Random(21)
    bank = [(0, 900), (260, 930), (820, 1050), (1400, 1062), (WIDTH, 990)]
    return Picture(
        "".join(
            [
                night_view(rng),
                _beam(-1500, 40),
                _beam(900, -24),
                nature.glitter(rng, TOWER_X, 780, 1060, 84, AMBER),
                glow(TOWER_X, LAMP_Y, 480, 440, ROSE, 0.45),
                glow(TOWER_X, LAMP_Y, 230, 230, AMBER, 0.7),
                *(circle(TOWER_X, LAMP_Y, radius, CREAM, 0.07) for radius in (150, 100)),
                _headland(rng),
                glow(TOWER_X, LAMP_Y, 110, 110, CREAM),
                circle(TOWER_X, LAMP_Y, 13, "#ffffff"),
                nature.glitter(rng, 590, 768, 860, 34, AMBER),
                place(620, 764, 0.95, props.sailboat(mix(CREAM, ROSE, 0.2), INK)),
                place(850, 684, 0.42, props.sailboat(mix(CREAM, MAUVE, 0.4), NIGHT)),
                nature.spruce(rng, 60, 910, 560, INK),
                nature.spruce(rng, 190, 930, 350, INK),
                nature.hill(bank, HEIGHT, INK),
                nature.meadow(rng, bank, 90, INK, mix(WINE, RED, 0.5)),
            ]
        )
    )
