#!/usr/bin/env python3
"""Rebuild the demo's and the samples' pictures and sounds: all of them, or the files named.

Needs rsvg-convert, ffmpeg (with libvorbis), numpy and Pillow.
"""

import argparse
import io
import subprocess
from collections.abc import Callable
from pathlib import Path

from PIL import Image

import icons
import lake
import lamp_room
import portraits
import shore
import sound
import sprites
import station
from svg import Picture

ASSETS = Path(__file__).resolve().parent.parent
DEMO = ASSETS / "demo"
STAGE_ART = ASSETS / "samples" / "stage" / "art"

PICTURES: dict[str, Callable[[], Picture]] = {
    "lake_far.jpg": lake.far,
    "lake_capes.webp": lake.capes,
    "lake_train.webp": lake.train,
    "lake_viaduct.webp": lake.viaduct,
    "lake_near.webp": lake.near,
    "bg_platform.webp": station.platform,
    "platform_aigul.webp": station.traveller,
    "lamp_room_dark.webp": lamp_room.dark_room_with_pair,
    "bg_lamp_room.webp": lamp_room.lit_room,
    "lamp_room_pair.webp": lamp_room.lit_pair,
    "bg_shore.webp": shore.shore,
    "aigul.webp": lambda: portraits.aigul("calm"),
    "aigul_happy.webp": lambda: portraits.aigul("happy"),
    "aigul_sad.webp": lambda: portraits.aigul("sad"),
    "keeper.webp": lambda: portraits.keeper("calm"),
    "keeper_happy.webp": lambda: portraits.keeper("happy"),
    "keeper_stern.webp": lambda: portraits.keeper("stern"),
}
SPRITES: dict[str, Callable[[], Picture]] = {
    **sprites.sheets(),
    "icon_speaking.webp": icons.speaking,
    "icon_music.webp": icons.music,
    "icon_parcel.webp": icons.parcel,
}
SOUNDS: dict[str, Callable[[], sound.Samples]] = {"theme.ogg": sound.theme, "bell.ogg": sound.bell}


def write_picture(picture: Picture, target: Path) -> None:
    png = subprocess.run(
        ["rsvg-convert"], input=picture.document().encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    image = Image.open(io.BytesIO(png))
    if target.suffix == ".jpg":
        # Full-resolution chroma keeps thin warm lines clean against the violet.
        image.convert("RGB").save(target, quality=93, subsampling=0, optimize=True)
    elif target.stem.startswith("lake_"):
        # Mostly empty and nearly flat: lossless is no larger, and quick to decode.
        image.save(target, lossless=True)
    elif target.parent == STAGE_ART:
        # Over a hundred frames, each on screen for a moment: a lower quality goes unseen.
        image.save(target, quality=76, alpha_quality=60, method=5)
    else:
        image.save(target, quality=97, method=5)


def write_sound(samples: sound.Samples, target: Path) -> None:
    source = ["-f", "f32le", "-ar", str(sound.RATE), "-ac", "2", "-i", "-"]
    # Without bitexact, every run gives the stream a new random serial number.
    encoding = ["-c:a", "libvorbis", "-q:a", "3", "-fflags", "+bitexact", "-flags", "+bitexact"]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *encoding, str(target)],
        input=samples.astype("<f4").tobytes(),
        check=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FILE")
    known = [*PICTURES, *SPRITES, *SOUNDS]
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no recipe for {', '.join(unknown)}; choose from {', '.join(known)}")
    pictures = PICTURES | SPRITES
    for name in names:
        target = (STAGE_ART if name in SPRITES else DEMO) / name
        if name in pictures:
            write_picture(pictures[name](), target)
        else:
            write_sound(SOUNDS[name](), target)
        print(f"{target.stat().st_size:>8}  {name}")


if __name__ == "__main__":
    main()
