"""A few SVG shapes as strings. Each carries the definitions that it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256

Point = tuple[float, float]
Stop = tuple[float, str] | tuple[float, str, float]
"""Offset, colour and, optionally, opacity."""

HEIGHT = 1080
WIDTH = 1920


@dataclass(frozen=True)
class Gradient:
    tag: str
    attributes: str
    stops: Sequence[Stop]


Paint = str | Gradient


@dataclass(frozen=True)
class Picture:
    body: str
    width: int = WIDTH
    height: int = HEIGHT

    def document(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}"'
            f' height="{self.height}">{self.body}</svg>'
        )


def linear(start: Point, end: Point, *stops: Stop) -> Gradient:
    ends = f'x1="{start[0]}" y1="{start[1]}" x2="{end[0]}" y2="{end[1]}"'
    return Gradient("linearGradient", f'gradientUnits="userSpaceOnUse" {ends}', stops)


def vertical(top: float, bottom: float, *colours: str) -> Gradient:
    """Spread the colours evenly between two heights."""
    stops = [(i / (len(colours) - 1), colour) for i, colour in enumerate(colours)]
    return linear((0, top), (0, bottom), *stops)


def _define(tag: str, attributes: str, content: str) -> tuple[str, str]:
    """Return a definition and its URL. Equal definitions share an id."""
    name = "d" + sha256((tag + attributes + content).encode()).hexdigest()[:12]
    return f'<defs><{tag} id="{name}" {attributes}>{content}</{tag}></defs>', f"url(#{name})"


def _shape(element: str, paint: Paint, opacity: float, role: str = "fill") -> str:
    definition = ""
    if isinstance(paint, Gradient):
        stops = "".join(
            f'<stop offset="{stop[0]}" stop-color="{stop[1]}"'
            f' stop-opacity="{stop[2] if len(stop) == 3 else 1}"/>'
            for stop in paint.stops
        )
        definition, paint = _define(paint.tag, paint.attributes, stops)
    return f'{definition}<{element} {role}="{paint}" {role}-opacity="{opacity:.3f}"/>'


def path(data: str, paint: Paint, opacity: float = 1) -> str:
    return _shape(f'path d="{data}" fill-rule="evenodd"', paint, opacity)


def stroke(data: str, paint: Paint, width: float, opacity: float = 1) -> str:
    style = f'fill="none" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'
    return _shape(f'path d="{data}" {style}', paint, opacity, "stroke")


def polygon(points: Iterable[Point], paint: Paint, opacity: float = 1) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return _shape(f'polygon points="{corners}"', paint, opacity)


def rect(
    x: float, y: float, w: float, h: float, paint: Paint, opacity: float = 1, radius: float = 0
) -> str:
    return _shape(f'rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}"', paint, opacity)


def ellipse(x: float, y: float, rx: float, ry: float, paint: Paint, opacity: float = 1) -> str:
    return _shape(f'ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}"', paint, opacity)


def circle(x: float, y: float, radius: float, paint: Paint, opacity: float = 1) -> str:
    return ellipse(x, y, radius, radius, paint, opacity)


def glow(x: float, y: float, rx: float, ry: float, colour: str, opacity: float = 1) -> str:
    """A pool of light that fades to nothing at its rim."""
    stops = [(i / 10, colour, (1 - i / 10) ** 2) for i in range(11)]
    return ellipse(x, y, rx, ry, Gradient("radialGradient", "", stops), opacity)


def place(x: float, y: float, scale: float, *parts: str, mirror: bool = False) -> str:
    sx = -scale if mirror else scale
    return f'<g transform="translate({x} {y}) scale({sx} {scale})">{"".join(parts)}</g>'


def turn(degrees: float, x: float, y: float, *parts: str) -> str:
    return f'<g transform="rotate({degrees} {x} {y})">{"".join(parts)}</g>'


def clip(shape: str, *parts: str) -> str:
    definition, url = _define("clipPath", "", shape)
    return f'{definition}<g clip-path="{url}">{"".join(parts)}</g>'


def tint(red: float, green: float, blue: float, *parts: str) -> str:
    """Multiply each channel, as a coloured light would."""
    matrix = f"{red} 0 0 0 0  0 {green} 0 0 0  0 0 {blue} 0 0.04  0 0 0 1 0"
    definition, url = _define(
        "filter", 'color-interpolation-filters="sRGB"', f'<feColorMatrix values="{matrix}"/>'
    )
    return f'{definition}<g filter="{url}">{"".join(parts)}</g>'


def blur(radius: float, *parts: str) -> str:
    region = 'filterUnits="userSpaceOnUse" x="-2000" y="-2000" width="6000" height="4000"'
    definition, url = _define("filter", region, f'<feGaussianBlur stdDeviation="{radius}"/>')
    return f'{definition}<g filter="{url}">{"".join(parts)}</g>'


def rim(colour: str, x: float, y: float, *parts: str) -> str:
    """Light the edges that face along (x, y), to that depth."""
    steps = (
        f'<feOffset in="SourceAlpha" dx="{-x}" dy="{-y}" result="shadow"/>'
        f'<feFlood flood-color="{colour}"/><feComposite in2="shadow" operator="out"/>'
        '<feComposite in2="SourceGraphic" operator="atop"/>'
    )
    definition, url = _define("filter", 'color-interpolation-filters="sRGB"', steps)
    return f'{definition}<g filter="{url}">{"".join(parts)}</g>'


def cut_out(left: int, top: int, width: int, height: int, *parts: str) -> Picture:
    """A picture of one rectangle of a drawing."""
    return Picture(place(-left, -top, 1, *parts), width, height)


def repeated(period: float, *parts: str) -> str:
    """Add a copy to each side, so that what leaves a tile comes back in opposite."""
    return "".join(place(x, 0, 1, *parts) for x in (-period, 0, period))
