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

import bay
import figures
import icons
import lake
import lamp_room
import lights
import portraits
import shore
import sound
import sprites
import station
import sunset
import weather
from svg import Picture

ASSETS = Path(__file__).resolve().parent.parent
DEMO = ASSETS / "demo"
SAMPLE_ART = ASSETS / "samples" / "art"
STAGE_ART = ASSETS / "samples" / "stage" / "art"

Recipe = Callable[[], Picture | sound.Samples]

DEMO_FILES: dict[str, Recipe] = {
    "sky.webp": sunset.sky,
    "sun.webp": sunset.sun,
    "birds.webp": sunset.birds,
    "lake.webp": sunset.lake,
    "capes.webp": sunset.capes,
    "viaduct.webp": sunset.viaduct,
    "train.webp": sunset.train,
    "plume.webp": sunset.plume,
    "spruces.webp": sunset.spruces,
    "dusk.webp": bay.dusk,
    "night.webp": bay.night,
    "cape.webp": bay.cape,
    "quay.webp": bay.quay,
    "tower.webp": bay.tower,
    "ornament.webp": bay.ornament,
    "room.webp": lamp_room.walls_alone,
    "lens.webp": lamp_room.lens_alone,
    "clouds.webp": weather.clouds,
    "waves.webp": weather.waves,
    "bolt.webp": weather.bolt,
    "puff.webp": weather.puff,
    "billows.webp": weather.billows,
    "halo.webp": lights.halo,
    "beam.webp": lights.beam,
    "rays.webp": lights.rays,
    "body.webp": figures.body,
    "worried.webp": lambda: figures.head("worried"),
    "happy.webp": lambda: figures.head("happy"),
    "eyelids.webp": figures.eyelids,
    "braid.webp": figures.braid,
    "arm.webp": figures.arm,
    "boat_lost.webp": lambda: figures.boat("stern"),
    "boat.webp": lambda: figures.boat("happy"),
    "score.ogg": sound.score,
    "rain.opus": sound.rain,
    "thunder.ogg": sound.thunder,
    "bell.ogg": sound.bell,
}
SAMPLE_FILES: dict[str, Recipe] = {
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
    "theme.ogg": sound.theme,
    "lake.opus": sound.lake,
}
STAGE_FILES: dict[str, Recipe] = {
    **sprites.sheets(),
    "icon_speaking.webp": icons.speaking,
    "icon_music.webp": icons.music,
    "icon_parcel.webp": icons.parcel,
}
FOLDERS = {DEMO: DEMO_FILES, SAMPLE_ART: SAMPLE_FILES, STAGE_ART: STAGE_FILES}


def write_picture(picture: Picture, target: Path) -> None:
    png = subprocess.run(
        ["rsvg-convert"], input=picture.document().encode(), stdout=subprocess.PIPE, check=True
    ).stdout
    image = Image.open(io.BytesIO(png))
    if target.suffix == ".jpg":
        # Full-resolution chroma keeps thin warm lines clean against the violet.
        image.convert("RGB").save(target, quality=93, subsampling=0, optimize=True)
    elif target.stem.startswith(("lake_", "spruces", "quay", "viaduct")):
        # Mostly empty and nearly flat: lossless is no larger, and quick to decode.
        image.save(target, lossless=True)
    elif target.parent == STAGE_ART:
        # Over a hundred frames, each on screen for a moment: a lower quality goes unseen.
        image.save(target, quality=76, alpha_quality=60, method=5)
    elif target.parent == DEMO:
        # All of it goes into the executable.
        image.save(target, quality=92, method=5)
    else:
        image.save(target, quality=97, method=5)


def write_sound(samples: sound.Samples, target: Path) -> None:
    source = ["-f", "f32le", "-ar", str(sound.RATE), "-ac", "2", "-i", "-"]
    is_opus = target.suffix == ".opus"
    codec = ["-c:a", "libopus", "-b:a", "48k"] if is_opus else ["-c:a", "libvorbis", "-q:a", "3"]
    # Without bitexact, every run gives the stream a new random serial number.
    encoding = [*codec, "-fflags", "+bitexact", "-flags", "+bitexact"]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *source, *encoding, str(target)],
        input=samples.astype("<f4").tobytes(),
        check=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FILE")
    known = {name: folder for folder, recipes in FOLDERS.items() for name in recipes}
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no recipe for {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in names:
        target = known[name] / name
        made = FOLDERS[known[name]][name]()
        if isinstance(made, Picture):
            write_picture(made, target)
        else:
            write_sound(made, target)
        print(f"{target.stat().st_size:>8}  {name}")


if __name__ == "__main__":
    main()
