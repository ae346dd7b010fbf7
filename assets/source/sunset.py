"""The demo's first shot, plane by plane: a train by the lake at sunset."""

from random import Random

import nature
import props
from palette import AMBER, CORAL, CREAM, INDIGO, INK, MAUVE, NIGHT, RED, ROSE, VIOLET, WINE, mix
from svg import (
    Picture,
    circle,
    cut_out,
    glow,
    path,
    place,
    rect,
    repeated,
    rim,
    stroke,
    turn,
    vertical,
)

WIDTH = 2400
SUN_X = 1330


def sky() -> Picture:
    rng = Random(4)
    colours = (NIGHT, INDIGO, VIOLET, MAUVE, ROSE, CORAL, AMBER)
    return Picture(
        "".join(
            [
                rect(0, 0, WIDTH, 1000, vertical(0, 860, *colours)),
                nature.stars(rng, WIDTH, 460, 170),
                glow(SUN_X, 740, 1000, 560, AMBER, 0.9),
                nature.cloud(rng, 860, 420, 620, MAUVE, CORAL),
                nature.cloud(rng, 1800, 380, 720, mix(VIOLET, MAUVE, 0.6), ROSE),
                nature.cloud(rng, 1620, 560, 440, mix(ROSE, CORAL, 0.6), AMBER),
                nature.cloud(rng, 1060, 600, 320, CORAL, CREAM),
                nature.cloud(rng, 300, 330, 460, VIOLET, ROSE),
            ]
        ),
        WIDTH,
        1000,
    )


def sun() -> Picture:
    halo = (circle(0, 0, radius, CREAM, 0.1) for radius in (236, 186, 144))
    disc = circle(0, 0, 108, vertical(-108, 108, "#fffbe8", CREAM, "#ffd994"))
    return cut_out(-240, -240, 480, 480, *halo, disc)


def birds() -> Picture:
    """In a row, so that squashing the picture beats their wings."""
    bird = path("M-22-14Q-7-13 0-1Q8-15 23-16Q10-7 0 5Q-9-7-22-14", NIGHT)
    flock = ((0, 0.6), (52, 0.8), (92, 0.55), (160, 1), (226, 0.75), (300, 1.15))
    return cut_out(-20, -24, 352, 48, *(place(x, 0, scale, bird) for x, scale in flock))


def lake() -> Picture:
    """The mountains, and the water from their feet at y = 0."""
    rng = Random(4)
    back = nature.Light(SUN_X, CORAL, mix(MAUVE, ROSE, 0.6), CREAM, mix(ROSE, CREAM, 0.25), CORAL)
    front = nature.Light(
        SUN_X,
        mix(MAUVE, ROSE, 0.55),
        VIOLET,
        "#ffd9b0",
        mix(MAUVE, "#b4a0e0", 0.55),
        mix(ROSE, CORAL, 0.45),
    )
    far = [(1000, 170), (1170, 80), (1510, 85), (1680, 140)]
    near = [(170, 270), (520, 350), (800, 240), (1900, 160), (2120, 310), (2350, 250)]
    ranges = nature.mountains(rng, far, 0, back) + nature.mountains(rng, near, 0, front)
    return cut_out(
        0,
        -360,
        WIDTH,
        920,
        ranges,
        rect(0, -1, WIDTH, 561, vertical(0, 480, AMBER, CORAL, ROSE, MAUVE, VIOLET, INDIGO)),
        nature.reflection(ranges, 0, 0.4),
        nature.ripples(rng, WIDTH, 0, 480, AMBER, 130),
        nature.glitter(rng, SUN_X, 0, 420, 120, CREAM),
    )


def capes() -> Picture:
    rng = Random(2)
    left = [(0, -130), (300, -150), (600, -74), (760, -54), (1020, -2)]
    right = [(1840, 0), (2030, -54), (2190, -60), (2400, -84), (2700, -150)]
    paint = vertical(-220, 6, INDIGO, VIOLET, mix(MAUVE, VIOLET, 0.3))
    yurts = ((710, -22), (775, -14), (640, -16))
    land = "".join(
        [
            nature.hill(left, 0, paint),
            nature.forest(rng, left, (0, 760), 54, 78, paint),
            place(2080, -50, 0.56, props.lighthouse("#f5c2b4", RED, INDIGO, lit=False)),
            nature.hill(right, 0, paint),
            nature.forest(rng, right, (2170, 2700), 44, 84, paint),
            *(place(x, y, 0.42, props.yurt("#dc9db0")) for x, y in yurts),
        ]
    )
    return cut_out(0, -300, 2700, 520, nature.reflection(land, 0, 0.3), land)


def viaduct() -> Picture:
    """One arch, to be tiled. The rails are its top edge."""
    arch = "M21 460V122a84 84 0 0 1 168 0V460"
    joints = (turn(angle, 105, 122, rect(104, 18, 2, 20, INK, 0.5)) for angle in range(-84, 85, 14))
    stone = vertical(0, 330, mix(INDIGO, WINE, 0.25), NIGHT)
    return Picture(
        repeated(
            210,
            path(f"M-1 0H211V460H-1z{arch}z", stone),
            *joints,
            stroke(arch, vertical(0, 250, CORAL, ROSE, INDIGO), 3, 0.8),
            rect(0, 0, 210, 13, NIGHT),
            rect(0, 0, 210, 2, CORAL),
            rect(-26, 122, 52, 8, INDIGO),
        ),
        210,
        460,
    )


def train() -> Picture:
    return cut_out(-860, -130, 1520, 130, place(0, 0, 1.25, props.train()))


def plume() -> Picture:
    """The mask that gives the steam its shape. The funnel is near its bottom right corner."""
    return cut_out(-660, -260, 840, 170, place(0, 0, 1.25, props.steam()))


def spruces() -> Picture:
    """The nearest bank, which the camera brushes past."""
    rng = Random(8)
    bank = [(0, 820), (500, 830), (1200, 940), (1800, 930), (2350, 880), (3000, 945), (3800, 850)]
    trees = [(170, 800), (380, 790), (560, 520), (2230, 420), (2370, 700), (3520, 520), (3690, 800)]
    land = rim(
        mix(WINE, ROSE, 0.3),
        2,
        -2,
        *(nature.spruce(rng, x, nature.height_at(bank, x), tall, INK) for x, tall in trees),
        nature.hill(bank, 1200, INK),
    )
    return Picture(land + nature.meadow(rng, bank, 170, INK, RED), 3800, 1200)
