"""The demo's people: Aigul as a cut-out puppet, and the keeper in his boat."""

from typing import Literal

import portraits
from palette import AMBER, BRASS, CORAL, CREAM, ICE, INK, MAUVE, NIGHT, RED, WINE, mix
from portraits import AIGUL_SKIN, HAIR, KEEPER_SKIN, WHITE
from props import ram_horns
from svg import (
    Picture,
    circle,
    clip,
    cut_out,
    ellipse,
    glow,
    linear,
    path,
    place,
    rect,
    rim,
    stroke,
    turn,
    vertical,
)

SCALE = 1.8
EDGE_LIGHT = "#ffd2a8"


def _about_the_neck(*parts: str) -> Picture:
    """Aigul's parts share a rectangle with her neck at its centre, so they line up unaided."""
    return cut_out(-300, -480, 600, 960, place(0, 0, SCALE, place(-206, -296, 1, *parts)))


def body() -> Picture:
    hair = place(0, 10, 1, portraits.aigul_back_hair())
    return _about_the_neck(rim(EDGE_LIGHT, 2, -1, hair, portraits.aigul_body(*AIGUL_SKIN)))


def head(mood: Literal["worried", "happy"]) -> Picture:
    return _about_the_neck(place(0, 10, 1, portraits.aigul_head(mood)))


def eyelids() -> Picture:
    skin, shade = AIGUL_SKIN
    cheek = linear((136, 0), (230, 0), (0, mix(skin, shade, 0.6)), (0.5, skin), (1, skin))
    lids = ellipse(184, 188, 24, 14, cheek) + ellipse(253, 188, 21, 13, cheek)
    lashes = path(
        "M163 189Q184 205 204 192Q184 199 163 189M236 192Q254 204 272 189Q254 198 236 192", HAIR
    )
    return _about_the_neck(place(0, 10, 1, lids, lashes))


def braid() -> Picture:
    """It hangs from the middle of its top edge."""
    return cut_out(-50, 0, 100, 480, place(0, 36, SCALE, portraits.braid(0, 0, 0, 12)))


def arm() -> Picture:
    """A forearm that holds up a taper. The elbow is at the middle of the bottom edge."""
    skin, shade = AIGUL_SKIN
    sleeve = linear((-36, 0), (36, 0), (0, "#d9b0b4"), (0.5, "#fbe6d2"), (1, WHITE))
    fingers = (
        stroke(f"M-2 {y}h20", shade, 13) + stroke(f"M-3 {y - 1}h20", skin, 11)
        for y in (-181, -192, -203, -214)
    )
    parts = [
        path("M-14-140L-16-178H14L15-140z", mix(skin, shade, 0.4)),
        path("M-34-24Q-40-90-21-142H21Q42-90 34-24A34 24 0 0 1-34-24", sleeve),
        rect(-23, -156, 46, 20, RED, radius=4),
        stroke("M-21-146H21", AMBER, 2.5),
        path("M-15-166Q-27-190-17-214L14-218V-170z", skin),
        stroke("M4-168V-350", BRASS, 6),
        *fingers,
        stroke("M-17-200Q-14-220 0-226", skin, 12),
        glow(4, -366, 62, 62, AMBER, 0.9),
        path("M4-390C18-370 16-350 4-350S-9-370 4-390", vertical(-390, -350, AMBER, WHITE)),
    ]
    return cut_out(-120, -780, 240, 780, place(0, 0, SCALE, *parts))


def _sail() -> str:
    cloth = "M-24-690Q-250-470-330-190Q-170-150-24-176z"
    shade = linear((-330, 0), (-24, 0), (0, CREAM), (1, mix(CREAM, MAUVE, 0.45)))
    seams = "".join(f"M-340 {y}q170 44 320 10" for y in (-560, -470, -380))
    return "".join(
        [
            path(cloth, shade),
            clip(
                path(cloth, INK),
                stroke(seams, MAUVE, 2, 0.4),
                stroke("M-340-226q170 44 320 10", RED, 22),
            ),
            place(-130, -310, 2.2, ram_horns(RED, 3)),
            stroke("M-20-714L-400-118M-20-714L350-104", NIGHT, 2.5),
            stroke("M-20-60V-730", mix(WINE, NIGHT, 0.4), 13),
            path("M-14-728q40-12 92 12-50 4-92 22z", RED),
        ]
    )


def _wake() -> str:
    """What calm water shows of the boat."""
    shadow = (ellipse(-20 - (-1) ** i * 30, i * 22, 370 - i * 44, 9, INK, 0.6) for i in range(6))
    return "".join(shadow) + ellipse(60, 2, 390, 6, ICE, 0.7)


def boat(mood: Literal["stern", "happy"]) -> Picture:
    """It heads left. The waterline is five sixths of the way down."""
    keeper = portraits.keeper_body() + portraits.keeper_head(mood)
    hull = "M-410-140Q-60-60 366-116Q350-40 310-6Q0 6-290-6Q-370-50-410-140"
    planks = "".join(f"M-420 {y - 24}Q-60 {y + 50} 380 {y}" for y in (-80, -50, -22))
    lantern = [
        glow(0, 0, 90, 90, AMBER, 0.9),
        path("M-12 20L-17-18H17L12 20z", CREAM),
        stroke("M-12 20L-17-18L0-30 17-18L12 20zM0-30v-22q0-20-24-16Q-44-60-40 100", NIGHT, 5),
    ]
    parts = [
        _wake() if mood == "happy" else "",
        _sail(),
        place(290, -390, 0.62, rim(EDGE_LIGHT, 3, -1, keeper), mirror=True),
        place(-350, -200, 1, *lantern, mirror=True),
        path(hull, vertical(-130, 0, mix(WINE, CORAL, 0.3), WINE, NIGHT)),
        clip(path(hull, INK), stroke(planks, INK, 3, 0.45)),
        stroke("M-410-140Q-60-60 366-116", BRASS, 12),
        *(
            turn(-5, x, y, ellipse(x, y, 19, 14, KEEPER_SKIN[0]))
            for x, y in ((84, -96), (244, -106))
        ),
        circle(-412, -143, 12, BRASS),
    ]
    return cut_out(-450, -750, 900, 900, *parts)
