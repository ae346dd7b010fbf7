"""A jointed full-length figure that faces right. The origin is on the ground between its feet."""

from collections.abc import Callable
from dataclasses import dataclass
from math import hypot, sqrt
from typing import Literal

from palette import INK, NIGHT, VIOLET, mix
from svg import Point, circle, ellipse, glow, path, place, stroke, turn

Mood = Literal["calm", "happy", "upset"]

HIP_Y = -64
SHOULDER_Y = -127
NECK_Y = -141
ARM_BONE = 24
LEG_BONE = 28
HEAD_SCALE = 0.32


@dataclass(frozen=True)
class Pose:
    """Hands are placed on the body and move with it; feet are placed on the ground."""

    near_hand: Point = (-23, -81)
    far_hand: Point = (27, -82)
    near_foot: Point = (-9, 0)
    far_foot: Point = (9, 0)
    drop: float = 0
    lean: float = 0
    nod: float = 0
    sway: float = 0
    """How far hems and braids swing, from -1 to 1."""
    mood: Mood = "calm"
    held: str = ""
    """Something carried, drawn between the body and the hands."""
    pointing: float | None = None
    """The angle of the far hand's forefinger, clockwise from straight up."""
    fingers: float | None = None
    """The same for all its fingers, spread."""


@dataclass(frozen=True)
class Costume:
    head: Callable[[Mood], str]
    """Drawn in the portraits' coordinates, as is `hair`."""
    body: Callable[[Pose], str]
    skin: str
    sleeve: str
    cuff: str
    trousers: str
    boots: str
    shoulders: float = 17
    limb: float = 13
    hair: str = ""
    instrument: str = ""


def _joint(start: Point, end: Point, bone: float, side: int) -> Point:
    """Where two equal bones meet. A limb that cannot reach stretches straight."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    span = hypot(dx, dy)
    bend = side * sqrt(max(0, bone**2 - span**2 / 4)) / span
    return start[0] + dx / 2 - dy * bend, start[1] + dy / 2 + dx * bend


def _line(*points: Point) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _between(start: Point, end: Point, amount: float) -> Point:
    return start[0] + (end[0] - start[0]) * amount, start[1] + (end[1] - start[1]) * amount


def _leg(costume: Costume, hip: Point, foot: Point, shade: float) -> str:
    ankle = (foot[0], foot[1] - 8)
    knee = _joint(hip, ankle, LEG_BONE, -1)
    boots = mix(costume.boots, NIGHT, shade)
    # The foot follows the shin, so that heels lift and toes point up.
    tilt = max(-75, min(30, (knee[0] - ankle[0]) * 2.2 - 3)) if foot[1] < 0 else 0
    shoe = path("M-6.5-3H5Q8 1 14 2Q18 3 17 8H-6.5z", boots)
    return (
        stroke(_line(hip, knee, ankle), mix(costume.trousers, NIGHT, shade), costume.limb)
        + stroke(_line(_between(knee, ankle, 0.55), ankle), boots, costume.limb)
        + place(*ankle, 1, turn(tilt, 0, 0, shoe))
    )


def _arm(costume: Costume, x: float, hand: Point, shade: float) -> str:
    shoulder = (x, SHOULDER_Y)
    elbow = _joint(shoulder, hand, ARM_BONE, 1)
    wrist = _between(elbow, hand, 0.72)
    sleeve = _line(shoulder, elbow, _between(elbow, hand, 0.58))
    return (
        stroke(_line(shoulder, elbow, wrist), NIGHT, costume.limb + 2, 0.22)
        + stroke(_line(elbow, wrist), mix(costume.cuff, NIGHT, shade), costume.limb - 0.5)
        + stroke(sleeve, mix(costume.sleeve, VIOLET, shade), costume.limb)
    )


def _hand(costume: Costume, at: Point, *fingers: float) -> str:
    palm = ellipse(0, 0, 5.6, 6.2, costume.skin) + circle(4.4, -1.5, 2.5, costume.skin)
    finger = stroke("M0 0V-10.5", costume.skin, 3.5)
    return place(*at, 1, palm, *(turn(angle, 0, 0, finger) for angle in fingers))


def draw(costume: Costume, pose: Pose) -> str:
    def on_neck(part: str) -> str:
        return place(2, NECK_Y, HEAD_SCALE, turn(pose.nod, 0, 0, place(-206, -285, 1, part)))

    def on_hips(*parts: str) -> str:
        return place(0, pose.drop, 1, turn(pose.lean, 0, HIP_Y, *parts))

    hip_y = HIP_Y + pose.drop
    held = costume.instrument + pose.held
    fingers = [] if pose.pointing is None else [pose.pointing]
    if pose.fingers is not None:
        fingers = [pose.fingers + spread for spread in (-33, -11, 11, 33)]
    far_hand = _hand(costume, pose.far_hand, *fingers)
    far_hand_shows = bool(held) or pose.far_hand[1] < SHOULDER_Y
    return "".join(
        [
            glow(2, -1, 62, 10, INK) * 2,
            on_hips(
                on_neck(costume.hair),
                _arm(costume, costume.shoulders - 1, pose.far_hand, 0.14),
                "" if far_hand_shows else far_hand,
            ),
            _leg(costume, (8, hip_y), pose.far_foot, 0.22),
            _leg(costume, (-8, hip_y), pose.near_foot, 0),
            on_hips(
                stroke(_line((2, NECK_Y - 8), (2, NECK_Y + 2)), mix(costume.skin, INK, 0.15), 14),
                costume.body(pose),
                held,
                _arm(costume, -costume.shoulders, pose.near_hand, 0),
                on_neck(costume.head(pose.mood)),
                _hand(costume, pose.near_hand),
                far_hand if far_hand_shows else "",
            ),
        ]
    )
