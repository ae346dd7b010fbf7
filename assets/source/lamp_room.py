"""Inside the lighthouse, before and after the lamp is lit."""

from random import Random

import portraits
import props
from palette import (
    AMBER,
    BLUE,
    BRASS,
    CORAL,
    CREAM,
    ICE,
    INDIGO,
    INK,
    MAUVE,
    NIGHT,
    ROSE,
    VIOLET,
    WINE,
    mix,
)
from shore import night_view
from svg import (
    HEIGHT,
    WIDTH,
    Picture,
    circle,
    clip,
    cut_out,
    ellipse,
    glow,
    linear,
    path,
    place,
    polygon,
    rect,
    stroke,
    tint,
    turn,
    vertical,
)

LAMP_X, LAMP_Y = 960, 420
WINDOWS = ((-60, 250), (230, 440), (710, 500), (1250, 440), (1730, 250))
"""Left edge and width: narrower to the sides, as the round wall turns away."""


def walls(*, lit: bool) -> str:
    wall = mix(WINE, NIGHT, 0.35) if lit else INK
    trim = BRASS if lit else INDIGO
    panes = "".join(f"M{x} 760V230a{w / 2} 170 0 0 1 {w} 0V760z" for x, w in WINDOWS)
    boards = "".join(f"M{960 + i * 110} 930L{960 + i * 170} {HEIGHT}" for i in range(-9, 10))
    return "".join(
        [
            path(f"M-100 0H2020V{HEIGHT}H-100z{panes}", wall),
            stroke("".join(f"M{x} 230h{w}" for x, w in WINDOWS), wall, 9),
            stroke("".join(f"M{x + w / 2} 60V230" for x, w in WINDOWS), wall, 7),
            stroke(panes, trim, 4),
            rect(0, 762, WIDTH, 18, trim),
            *(place(x, 846, 2, props.ram_horns(trim, 2.2)) for x in range(60, WIDTH, 120)),
            rect(0, 914, WIDTH, 166, vertical(914, HEIGHT, mix(wall, trim, 0.3), INK)),
            stroke(boards, INK, 2, 0.4),
            rect(0, 908, WIDTH, 22, mix(wall, INK, 0.5)),
        ]
    )


def lens(*, lit: bool) -> str:
    """A Fresnel lens on its pedestal, centred on the flame."""
    edge, glass, shine = (CORAL, AMBER, CREAM) if lit else (INDIGO, BLUE, mix(BLUE, ICE, 0.55))
    dark, bright = (WINE, AMBER) if lit else (NIGHT, mix(VIOLET, BRASS, 0.4))
    metal = linear(
        (-190, 0), (190, 0), (0, dark), (0.38, bright), (0.55, mix(bright, dark, 0.3)), (1, dark)
    )
    barrel = "M-80-230C-200-160-200 160-120 220H120C200 160 200-160 80-230z"
    ribs = [f"M-200 {y}Q0 {y * 1.16} 200 {y}" for y in range(-210, 220, 24)]
    return "".join(
        [
            ellipse(0, 580, 270, 36, INK, 0.5),
            path("M-120 250H120Q60 300 62 400T150 550V580H-150V550Q-64 500-62 400T-120 250", metal),
            rect(-84, 380, 168, 20, metal, radius=10),
            rect(-180, 556, 360, 30, metal, radius=8),
            path(
                barrel,
                linear((-180, 0), (180, 0), (0, edge), (0.3, glass), (0.7, glass), (1, edge)),
            ),
            clip(
                path(barrel, INK),
                stroke("".join(ribs), shine, 7, 0.6),
                place(0, 7, 1, stroke("".join(ribs), edge, 3, 0.7)),
            ),
            stroke(
                barrel + "M-44-230C-110-150-110 150-66 220M44-230C110-150 110 150 66 220", metal, 7
            ),
            circle(0, 0, 130, metal),
            *(
                circle(0, 0, r, vertical(-r, r, shine, glass, mix(glass, edge, r / 130)))
                for r in range(122, 20, -20)
            ),
            path("M-96-228Q-80-290-14-304V-330H14V-304Q80-290 96-228z", metal),
            circle(0, -338, 17, metal),
            rect(-108, -240, 216, 18, metal, radius=9),
            rect(-156, 214, 312, 40, metal, radius=10),
            *(circle(x, 234, 5, dark, 0.7) for x in range(-125, 126, 50)),
        ]
    )


def _room(*, lit: bool) -> str:
    parts = [night_view(Random(21)), walls(lit=lit)]
    if lit:
        fade = linear((0, 0), (1100, 0), (0, CREAM, 0.42), (1, AMBER, 0))
        ray = polygon([(0, 0), (1100, -110), (1100, 110)], fade)
        parts += [
            glow(LAMP_X, LAMP_Y, 1500, 1100, ROSE, 0.45),
            glow(LAMP_X, LAMP_Y, 900, 800, AMBER, 0.9),
            place(LAMP_X, LAMP_Y, 1, *(turn(angle, 0, 0, ray) for angle in range(0, 360, 30))),
        ]
    else:
        parts.append(glow(LAMP_X, LAMP_Y, 700, 600, MAUVE, 0.25))
    parts.append(place(LAMP_X, LAMP_Y, 1, lens(lit=lit)))
    if lit:
        rng = Random(5)
        parts += [glow(LAMP_X, LAMP_Y, 330, 330, CREAM), glow(LAMP_X, LAMP_Y, 130, 130, "#ffffff")]
        parts += [
            circle(rng.gauss(LAMP_X, 300), rng.gauss(LAMP_Y, 200), rng.uniform(1.5, 4), CREAM, 0.6)
            for _ in range(60)
        ]
    else:
        pilot = path("M0-26C16-6 16 14 0 14S-14-6 0-26", vertical(-26, 14, CORAL, CREAM))
        parts.append(place(LAMP_X, LAMP_Y, 1, glow(0, 0, 110, 110, AMBER, 0.7), pilot))
    return "".join(parts)


def _pair(aigul: Picture, keeper: Picture) -> str:
    scale = 1.42
    top = HEIGHT - aigul.height * scale + 1
    return place(190, top, scale, aigul.body) + place(1740, top, scale, keeper.body, mirror=True)


def lit_room() -> Picture:
    return Picture(_room(lit=True))


def lit_pair() -> Picture:
    return Picture(_pair(portraits.aigul("happy"), portraits.keeper("happy")))


def dark_room_with_pair() -> Picture:
    pair = _pair(portraits.aigul("calm"), portraits.keeper("calm"))
    return Picture(_room(lit=False) + tint(0.68, 0.64, 0.8, pair))


def walls_alone() -> Picture:
    """With open windows, for the demo to put its own weather behind."""
    return Picture(walls(lit=True))


def lens_alone() -> Picture:
    """Lit, with the flame at the centre; the demo's tint puts it out."""
    return cut_out(-300, -700, 600, 1400, place(0, 0, 1.1, lens(lit=True)))
