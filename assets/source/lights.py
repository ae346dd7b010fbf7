"""Light for the demo to add to its pictures. It is drawn small, as it has no detail to lose."""

from random import Random

from palette import AMBER, CREAM
from svg import Picture, blur, cut_out, glow, linear, polygon, turn

GOLD = "#ffb428"
"""Yellower than the lamp, because it is added to violet."""


def halo() -> Picture:
    rings = (glow(0, 0, 256, 256, GOLD, 0.7), glow(0, 0, 80, 80, CREAM))
    return cut_out(-256, -256, 512, 512, *rings)


def _wedge(length: float, spread: float, strength: float) -> str:
    stops = ((0, AMBER, strength), (0.35, GOLD, strength * 0.55), (1, GOLD, 0))
    corners = [(0, -spread / 16), (length, -spread), (length, spread), (0, spread / 16)]
    return polygon(corners, linear((0, 0), (length, 0), *stops))


def beam() -> Picture:
    """It shines to the right from the middle of its left edge."""
    wedges = (_wedge(820, 116, 0.3), _wedge(940, 80, 0.36), _wedge(1024, 36, 0.42))
    return cut_out(0, -128, 1024, 256, blur(2.5, *wedges))


def rays() -> Picture:
    rng = Random(2)
    spokes = (
        turn(angle, 0, 0, _wedge(rng.uniform(380, 512), rng.uniform(16, 46), 0.55))
        for angle in range(0, 360, 24)
    )
    return cut_out(-512, -512, 1024, 1024, *spokes)
