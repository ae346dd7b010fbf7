"""Small signs that float over an actor's head."""

from palette import AMBER, BRASS, CREAM, RED, VIOLET, WINE
from svg import Picture, circle, ellipse, linear, path, place, rect, stroke, turn

SIZE = (48, 48)


def box() -> str:
    """A parcel tied with string, centred on the origin."""
    paper = linear((-19, 0), (19, 0), (0, BRASS), (1, AMBER))
    return "".join(
        [
            rect(-19, -14, 38, 29, paper, radius=3),
            rect(6, 4, 10, 8, CREAM, radius=1),
            stroke("M-18-1H18M0-14V14M0-14C-16-28-16-10 0-14C16-28 16-10 0-14", RED, 2.4),
            circle(0, -1, 4, WINE),
        ]
    )


def parcel() -> Picture:
    return Picture(place(24, 27, 1.05, turn(-8, 0, 0, box())), *SIZE)


def speaking() -> Picture:
    bubble = rect(3, 6, 42, 29, CREAM, radius=13) + path("M15 33L13 45 27 33z", CREAM)
    return Picture(bubble + "".join(circle(x, 21, 3.2, VIOLET) for x in (14, 24, 34)), *SIZE)


def music() -> Picture:
    heads = [turn(-20, x, y, ellipse(x, y, 7.5, 5.5, AMBER)) for x, y in ((12, 38), (34, 33))]
    stems = stroke("M18 37V12M40 32V7", AMBER, 3) + path("M17 10L41 4V13L17 19z", AMBER)
    return Picture("".join(heads) + stems, *SIZE)
