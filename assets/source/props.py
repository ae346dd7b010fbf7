"""Built things. Each stands on the origin, to be moved and sized with `place`."""

from palette import AMBER, BRASS, CORAL, CREAM, INDIGO, INK, NIGHT, RED, WINE, mix
from svg import circle, clip, glow, linear, path, place, polygon, rect, stroke, vertical

LAMP_HEIGHT = 345
"""How far the lighthouse's lamp is above its foot."""


def lighthouse(wall: str, band: str, iron: str, *, lit: bool) -> str:
    tower = "M-56 0Q-38-150-33-300H33Q38-150 56 0Z"
    shade = linear((-50, 0), (50, 0), (0, iron, 0), (0.45, iron, 0.08), (1, iron, 0.65))
    pane = AMBER if lit else iron
    glass = vertical(-372, -308, CREAM, CREAM, AMBER) if lit else mix(iron, wall, 0.35)
    return "".join(
        [
            path(tower, wall),
            clip(
                path(tower, wall),
                *(path(f"M-60 {y}q60-12 120 0v-50q-60-12-120 0z", band) for y in (-48, -148, -248)),
                rect(-60, -300, 120, 300, shade),
            ),
            *(rect(-9, y, 12, 22, pane, radius=6) for y in (-238, -138)),
            path("M-15 0v-26a11 11 0 0 1 22 0v26z", pane),
            path("M-33-288L-50-304v-7H50v7L33-288z", iron),
            rect(-27, -372, 54, 62, glass),
            stroke("M-27-372v62M-11-372v62M11-372v62M27-372v62", BRASS if lit else iron, 2),
            stroke("M-48-330H48" + "".join(f"M{x}-330v20" for x in range(-48, 49, 12)), iron, 2),
            path("M-36-370Q-30-396 0-404Q30-396 36-370z", band),
            path("M0-404Q30-396 36-370H10Q12-390 0-404", iron, 0.45),
            stroke("M-36-370H36M0-404v-24", iron, 3),
            circle(0, -408, 5, iron),
        ]
    )


def cottage(wall: str, roof: str) -> str:
    return "".join(
        [
            rect(-70, -58, 140, 62, wall),
            rect(22, -58, 48, 62, roof, 0.35),
            rect(-38, -112, 14, 34, roof),
            path("M-80-54L-56-96H46L80-54H66L46-80 26-54z", roof),
            path("M26-54L46-80 66-54z", mix(wall, roof, 0.35)),
            *(
                glow(x + 10, -30, 44, 44, AMBER, 0.6)
                + rect(x, -42, 20, 24, AMBER, radius=2)
                + stroke(f"M{x + 10}-42v24M{x}-31h20", roof, 1.6)
                for x in (-54, -16)
            ),
        ]
    )


def yurt(felt: str) -> str:
    return "".join(
        [
            path("M-50 4V-28Q-34-52-8-60H8Q34-52 50-28V4z", felt),
            stroke("M-49-27Q0-34 49-27", WINE, 5),
            glow(0, -8, 50, 40, AMBER, 0.7),
            rect(-8, -23, 16, 26, AMBER),
        ]
    )


def sailboat(sail: str, hull: str) -> str:
    return "".join(
        [
            path("M-2-18V-140Q-22-66-62-22z", mix(sail, hull, 0.3)),
            path("M4-20V-124Q46-70 56-20z", sail),
            stroke("M1-12V-146", hull, 3),
            path("M2-146l20 5-20 6z", RED),
            path("M-66-14L70-18Q56 4 36 4H-48Q-62 0-66-14", hull),
            glow(-56, -22, 40, 40, AMBER, 0.9),
            circle(-56, -22, 4, CREAM),
        ]
    )


def _carriage() -> str:
    return "".join(
        [
            glow(75, -36, 120, 56, AMBER, 0.3),
            rect(-10, -20, 170, 5, INK),
            rect(0, -58, 150, 46, vertical(-58, -12, RED, WINE), radius=4),
            path("M-3-54Q0-66 14-66H136Q150-66 153-54z", INK),
            *(
                rect(11 + i * 27, -48, 19, 19, vertical(-48, -29, CREAM, AMBER), radius=3)
                for i in range(5)
            ),
            rect(0, -23, 150, 2, AMBER, 0.7),
            *(circle(x, -8, 8, INK) for x in (20, 39, 111, 130)),
        ]
    )


def steam() -> str:
    """The plume that trails from the funnel of `train`."""
    puffs = [(118 - i**1.42 * 9, -92 - i**0.55 * 16 + i % 3 * 4, 8 + i * 1.3) for i in range(19)]
    fade = linear((120, 0), (-460, 0), (0, CREAM, 0.95), (0.5, CREAM, 0.5), (1, CORAL, 0))
    return clip(
        "".join(circle(x, y, r, INK) for x, y, r in puffs), rect(-520, -240, 680, 170, fade)
    )


def train() -> str:
    """An engine heading right from the origin, with its carriages to the left."""
    beam = linear((150, 0), (520, 0), (0, CREAM, 0.85), (1, CREAM, 0))
    return "".join(
        [
            *(place(-160 * i, 0, 1, _carriage()) for i in (1, 2, 3, 4)),
            polygon([(150, -46), (520, -84), (520, 0), (150, -38)], beam),
            rect(40, -58, 108, 38, vertical(-58, -20, INDIGO, INK), radius=14),
            path("M0-14V-68H-5Q22-80 53-68H48V-24H146L166-2H138V-14z", NIGHT),
            path("M114-56L109-84H133L128-56zM72-56v-6a10 10 0 0 1 20 0v6z", INK),
            stroke("M64-57v32M100-57v32M110-80h22", BRASS, 2),
            rect(12, -61, 24, 20, AMBER, radius=3),
            *(circle(x, -14, 14, INK) + circle(x, -14, 9, WINE) for x in (26, 60, 94)),
            circle(126, -8, 8, INK),
            stroke("M26-11H112", BRASS, 2.5),
            glow(150, -42, 60, 60, CREAM),
            circle(150, -42, 6, CREAM),
        ]
    )


def street_lamp() -> str:
    return "".join(
        [
            glow(0, -335, 210, 210, AMBER, 0.6),
            path("M-17 0v-10l7-6v-44l5-8V-306H5V-68l5 8v44l7 6V0z", INK),
            stroke("M-24-282H24", INK, 4),
            path("M-13-308L-22-358H22L13-308z", vertical(-358, -308, AMBER, CREAM, AMBER)),
            stroke("M-13-308L-22-358H22L13-308zM0-378v-10", INK, 3.5),
            path("M-29-357L0-380 29-357z", INK),
            glow(0, -333, 56, 56, CREAM, 0.8),
        ]
    )


def bench() -> str:
    wood = mix(WINE, BRASS, 0.35)
    return "".join(
        [
            stroke("M-68 0V-84M68 0V-84M-80 0l6-36M80 0l-6-36", INK, 6),
            rect(-80, -84, 160, 50, INK),
            *(rect(-84, y, 168, 11, wood, radius=3) for y in (-86, -70, -54)),
            rect(-90, -38, 180, 10, mix(wood, CORAL, 0.4), radius=3),
        ]
    )


def ram_horns(colour: str, width: float) -> str:
    """The Kyrgyz kochkor muyuz ornament, about 40 units wide."""
    horn = stroke("M0 12C0-4 4-12 12-12C22-12 22 2 13 2C8 2 8-4 12-4", colour, width)
    return horn + place(0, 0, 1, horn, mirror=True)
