//! The files that are built into the executable.

use std::path::Path;

/// The demo, under a folder name that Windows forbids and nobody else would choose.
pub(crate) const DEMO: &str = "<demo>/demo.json";

macro_rules! demo_files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../../../assets/demo/", $name)))),*] };
}

const BUILT_IN: &[(&str, &[u8])] = demo_files!(
    "demo.json",
    "demo.lua",
    "theme.ogg",
    "bell.ogg",
    "lake_far.jpg",
    "lake_capes.webp",
    "lake_train.webp",
    "lake_viaduct.webp",
    "lake_near.webp",
    "bg_platform.webp",
    "platform_aigul.webp",
    "lamp_room_dark.webp",
    "bg_lamp_room.webp",
    "lamp_room_pair.webp",
    "bg_shore.webp"
);

pub(super) fn built_in(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(Path::new(DEMO).parent()?).ok()?;
    BUILT_IN.iter().find(|(known, _)| Path::new(known) == name).map(|(_, bytes)| *bytes)
}
