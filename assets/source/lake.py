"""The opening panorama, in five layers. The nearer a layer, the wider, so the faster it pans."""

from random import Random

import nature
import props
from palette import AMBER, CORAL, CREAM, INDIGO, INK, MAUVE, NIGHT, RED, ROSE, VIOLET, WINE, mix
from svg import HEIGHT, Picture, circle, glow, path, place, rect, stroke, vertical

HORIZON = 600
RAILS = 752
SUN_X = 1190


def far() -> Picture:
    rng, width = Random(4), 2160
    haze = mix(ROSE, CORAL, 0.45)
    back = nature.Light(SUN_X, CORAL, mix(MAUVE, ROSE, 0.6), CREAM, mix(ROSE, CREAM, 0.25), CORAL)
    front = nature.Light(
        SUN_X, mix(MAUVE, ROSE, 0.55), VIOLET, "#ffd9b0", mix(MAUVE, "#b4a0e0", 0.55), haze
    )
    ranges = nature.mountains(
        rng, [(880, 190), (1040, 95), (1390, 105), (1560, 150)], HORIZON, back
    ) + nature.mountains(
        rng,
        [(90, 300), (430, 400), (700, 270), (1760, 170), (1960, 345), (2150, 270)],
        HORIZON,
        front,
    )
    return Picture(
        "".join(
            [
                rect(
                    0,
                    0,
                    width,
                    HORIZON,
                    vertical(0, HORIZON, INDIGO, VIOLET, MAUVE, ROSE, CORAL, AMBER),
                ),
                nature.stars(rng, width, 260, 110),
                glow(SUN_X, 490, 900, 520, AMBER, 0.85),
                *(circle(SUN_X, 462, radius, CREAM, 0.09) for radius in (290, 215, 155)),
                circle(SUN_X, 462, 108, vertical(354, 570, "#fffbe8", CREAM, "#ffd994")),
                nature.cloud(rng, 760, 190, 620, MAUVE, CORAL),
                nature.cloud(rng, 1640, 160, 720, mix(VIOLET, MAUVE, 0.6), ROSE),
                nature.cloud(rng, 1430, 330, 440, mix(ROSE, CORAL, 0.6), AMBER),
                nature.cloud(rng, 990, 400, 320, CORAL, CREAM),
                nature.cloud(rng, 170, 130, 460, VIOLET, ROSE),
                ranges,
                rect(
                    0,
                    HORIZON,
                    width,
                    480,
                    vertical(HORIZON, HEIGHT, AMBER, CORAL, ROSE, MAUVE, VIOLET, INDIGO),
                ),
                nature.reflection(ranges, HORIZON, 0.4),
                nature.ripples(rng, width, HORIZON, HEIGHT, AMBER, 120),
                nature.glitter(rng, SUN_X, HORIZON, 1020, 120, CREAM),
                nature.birds(rng, 1190, 290, 5, INDIGO),
            ]
        ),
        width,
    )


def capes() -> Picture:
    rng = Random(2)
    left = [(0, 500), (180, 490), (480, 570), (640, 590), (900, 642)]
    right = [(1640, 646), (1830, 590), (1990, 584), (2200, 560), (2480, 490)]
    paint = vertical(420, 650, INDIGO, VIOLET, mix(MAUVE, VIOLET, 0.3))
    land = "".join(
        [
            nature.hill(left, 644, paint),
            nature.forest(rng, left, (0, 640), 46, 78, paint),
            place(1880, 594, 0.5, props.lighthouse("#f5c2b4", RED, INDIGO, lit=False)),
            place(1960, 588, 0.45, props.cottage(ROSE, INDIGO)),
            nature.hill(right, 646, paint),
            nature.forest(rng, right, (2030, 2480), 36, 84, paint),
            *(
                place(x, y, 0.42, props.yurt("#dc9db0"))
                for x, y in ((590, 622), (655, 630), (520, 628))
            ),
        ]
    )
    return Picture(nature.reflection(land, 644, 0.3) + land, 2480)


def train() -> Picture:
    return Picture(place(1290, RAILS, 1.1, props.steam(), props.train()), 2400)


def viaduct() -> Picture:
    rng, width, span = Random(3), 2900, 210
    starts = range(-60, width, span)
    arches = "".join(f"M{x} {HEIGHT}V{RAILS + 122}a84 84 0 0 1 168 0V{HEIGHT}z" for x in starts)
    rims = "".join(f"M{x} {HEIGHT}V{RAILS + 122}a84 84 0 0 1 168 0" for x in starts)
    stone = vertical(RAILS, HEIGHT, mix(INDIGO, WINE, 0.25), NIGHT)
    left = [(0, 720), (160, 740), (620, 1000), (900, HEIGHT)]
    right = [(2150, HEIGHT), (2500, 930), (width, 770)]
    return Picture(
        "".join(
            [
                path(f"M-100 {RAILS}H{width + 300}V{HEIGHT}H-100z{arches}", stone),
                stroke(rims, vertical(RAILS, 1000, ROSE, MAUVE, INDIGO), 3, 0.8),
                rect(0, RAILS, width, 13, NIGHT),
                rect(0, RAILS, width, 2, CORAL),
                *(rect(x, RAILS + 13, 9, 8, NIGHT) for x in range(0, width, 21)),
                *(rect(x - 47, RAILS + 122, 52, 8, INDIGO) for x in starts),
                nature.hill(left, HEIGHT, NIGHT),
                nature.forest(rng, left, (0, 640), 20, 190, NIGHT),
                nature.hill(right, HEIGHT, NIGHT),
                nature.forest(rng, right, (2300, width), 18, 190, NIGHT),
            ]
        ),
        width,
    )


def near() -> Picture:
    rng, width = Random(8), 3600
    bank = [
        (0, 930),
        (350, 950),
        (1000, 1050),
        (1600, 1030),
        (2150, 985),
        (2800, 1050),
        (width, 950),
    ]
    trees = [(70, 900), (250, 720), (400, 450), (2020, 400), (2150, 690), (3420, 560), (3560, 840)]
    return Picture(
        "".join(
            [
                *(nature.spruce(rng, x, nature.height_at(bank, x), tall, INK) for x, tall in trees),
                nature.hill(bank, HEIGHT, INK),
                nature.meadow(rng, bank, 150, INK, RED),
            ]
        ),
        width,
    )
