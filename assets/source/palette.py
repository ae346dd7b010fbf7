"""The colours that every picture shares, from night to lamplight."""

INK = "#120f2e"
NIGHT = "#1d1a4a"
INDIGO = "#302a6b"
VIOLET = "#553d8a"
MAUVE = "#8f4f94"
ROSE = "#d9658a"
CORAL = "#f88c74"
AMBER = "#ffc078"
CREAM = "#fff0c8"

RED = "#c8364f"
WINE = "#7d2350"
BRASS = "#d9954a"
TEAL = "#25738a"
BLUE = "#35559c"
ICE = "#b4c4f0"


def mix(start: str, end: str, amount: float) -> str:
    """Return the colour `amount` of the way from `start` to `end`."""
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()
