"""Sprite sheets for the stage samples. Frame counts must match samples/stage/cast.json."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import cos, pi, sin, tau

import icons
from costumes import AIGUL, GUARD, KEEPER, MUSICIAN
from puppet import Costume, Pose, draw
from svg import Picture, Point, place

FRAME_WIDTH = 200
FRAME_HEIGHT = 252
GROUND = FRAME_HEIGHT - 9
"""Leaves room under the soles for the shadow."""
KOMUZ_NECK = (46, -112)

Motion = Callable[[float], Pose]
"""The pose at a phase from 0 up to 1."""


def _idle(t: float) -> Pose:
    breath = sin(t * tau)
    return Pose(
        near_hand=(-23 - breath, -81),
        far_hand=(27 + breath, -82),
        drop=0.9 * breath - 0.6,
        nod=1.3 * cos(t * tau),
        sway=0.2 * breath,
    )


def _walk(t: float) -> Pose:
    def foot(x: float, angle: float) -> Point:
        return x - 21 * cos(angle), -10 * max(0, round(sin(angle), 3))

    angle = t * tau
    swing = cos(angle)
    return Pose(
        near_hand=(-15 + 19 * swing, -83 - 3 * abs(swing)),
        far_hand=(21 - 19 * swing, -84 - 3 * abs(swing)),
        near_foot=foot(-5, angle),
        far_foot=foot(5, angle + pi),
        drop=1 + 2 * cos(2 * angle),
        lean=3,
        nod=-2,
        sway=sin(2 * angle) * 0.7,
    )


def _wave(t: float) -> Pose:
    swing = sin(t * tau)
    hand = (48 + 9 * swing, -158 + 5 * swing)
    return Pose(far_hand=hand, fingers=15 + 25 * swing, lean=swing - 2, nod=-5, mood="happy")


def _tickle(t: float) -> Pose:
    wiggle = sin(t * tau)
    return Pose(
        near_hand=(28 + 5 * wiggle, -106 + 7 * cos(t * tau)),
        far_hand=(52 - 5 * wiggle, -116 - 7 * cos(t * tau)),
        near_foot=(-17, 0),
        far_foot=(14, 0),
        drop=3,
        lean=9 + wiggle,
        nod=-8,
        sway=wiggle,
        fingers=80 + 25 * wiggle,
        mood="happy",
    )


def _lift(t: float) -> Pose:
    """Straighten up with the parcel."""
    low = (1 - min(1, t * 1.25)) ** 2
    y = -106 + 22 * low
    return Pose(
        near_hand=(9, y + 9),
        far_hand=(46, y + 7),
        drop=9 * low,
        lean=14 * low - 3,
        nod=-4,
        mood="happy" if low < 0.3 else "calm",
        held=place(28, y, 1, icons.box()),
    )


def _point(t: float) -> Pose:
    jab = sin(t * tau)
    return Pose(far_hand=(55 + 3 * jab, -150 - 3 * jab), pointing=52, lean=jab - 3, nod=-9)


def _laugh(t: float) -> Pose:
    shake = sin(t * tau)
    return Pose(
        near_hand=(0, -92 + shake),
        far_hand=(30, -92),
        drop=1 + 1.6 * shake,
        lean=-5 - shake,
        nod=-9 + 3 * shake,
        mood="happy",
    )


def _refuse(t: float) -> Pose:
    wag = sin(t * tau)
    return Pose(far_hand=(50 + 4 * wag, -141), pointing=24 * wag, nod=-3 * wag, mood="upset")


def _salute(t: float) -> Pose:
    up = min(1, t * 3 + 0.45, (1 - t) * 3.2)
    return Pose(
        far_hand=(30 + 4 * up + 22 * sin(up * pi), -84 - 93 * up),
        near_foot=(-7, 0),
        far_foot=(7, 0),
        lean=-3 * up,
        nod=-3 * up,
        fingers=-50 * up,
    )


def _giggle(t: float) -> Pose:
    squirm = sin(t * tau)
    return Pose(
        near_hand=(-2, -98 - 6 * squirm),
        far_hand=(52, -140 + 12 * squirm),
        fingers=20 + 20 * squirm,
        far_foot=(14 + 5 * squirm, -7 - 6 * squirm),
        lean=-4 + 6 * squirm,
        nod=-8 + 6 * cos(t * tau),
        mood="happy",
    )


def _collapse(t: float) -> Pose:
    """Sit down hard, weak with laughter."""
    down = min(1, t * 1.6) ** 2
    bounce = sin(max(0, t - 0.625) * 4 * pi)
    flail = sin(down * pi)
    return Pose(
        near_hand=(-30 - 10 * down - 16 * flail, -92 + 20 * down - 30 * flail),
        far_hand=(50 - 12 * down, -145 + 52 * down - 30 * flail),
        near_foot=(-9 + 52 * down, -down - 7 * bounce),
        far_foot=(9 + 52 * down, -3 * down - 14 * flail - 10 * bounce),
        drop=49 * down - 3 * bounce,
        lean=-4 - 8 * down,
        nod=-8 + 4 * bounce,
        mood="happy",
    )


def _strum(t: float) -> Pose:
    rock = sin(t * tau)
    return Pose(
        near_hand=(2, -97 + 9 * cos(2 * t * tau)),
        far_hand=(KOMUZ_NECK[0] + 5 * rock, KOMUZ_NECK[1] - 2 * rock),
        far_foot=(13, -3 * max(0, round(rock, 3))),
        drop=1 + cos(2 * t * tau),
        lean=2.5 * rock,
        nod=5 * rock,
        sway=rock / 2,
        mood="happy",
    )


def _bow(t: float) -> Pose:
    low = sin(t * pi)
    return Pose(lean=20 * low, nod=12 * low, drop=3 * low, mood="happy")


def _with_komuz(motion: Motion) -> Motion:
    return lambda t: replace(motion(t), near_hand=(-4, -92), far_hand=KOMUZ_NECK)


BASICS: dict[str, tuple[Motion, int]] = {"idle": (_idle, 4), "walk": (_walk, 8)}
CAST: dict[str, tuple[Costume, dict[str, tuple[Motion, int]]]] = {
    "aigul": (AIGUL, BASICS | {"wave": (_wave, 4), "tickle": (_tickle, 4), "lift": (_lift, 5)}),
    "keeper": (KEEPER, BASICS | {"wave": (_wave, 4), "point": (_point, 4), "laugh": (_laugh, 4)}),
    "guard": (
        GUARD,
        BASICS
        | {
            "refuse": (_refuse, 4),
            "salute": (_salute, 6),
            "giggle": (_giggle, 4),
            "collapse": (_collapse, 8),
        },
    ),
    "musician": (
        MUSICIAN,
        {
            "idle": (_with_komuz(_idle), 4),
            "walk": (_with_komuz(_walk), 8),
            "strum": (_strum, 8),
            "bow": (_with_komuz(_bow), 6),
        },
    ),
}


def _sheet(costume: Costume, motion: Motion, frames: int) -> Picture:
    figures = (
        place((i + 0.5) * FRAME_WIDTH, GROUND, 1, draw(costume, motion(i / frames)))
        for i in range(frames)
    )
    return Picture("".join(figures), frames * FRAME_WIDTH, FRAME_HEIGHT)


def sheets() -> dict[str, Callable[[], Picture]]:
    """Return a recipe for each sheet, by file name."""
    return {
        f"{actor}_{name}.webp": partial(_sheet, costume, motion, frames)
        for actor, (costume, motions) in CAST.items()
        for name, (motion, frames) in motions.items()
    }
