//! The files that are built into the executable.

use std::path::Path;

/// The demo, under a folder name that Windows forbids and nobody else would choose.
pub(crate) const DEMO: &str = "<demo>/demo.json";

macro_rules! demo_files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../../../assets/demo/", $name)))),*] };
}

const BUILT_IN: &[(&str, &[u8])] = demo_files!(
    "demo.json",
    "lang/en.po",
    "bell.ogg",
    "rain.opus",
    "score.ogg",
    "thunder.ogg",
    "arm.webp",
    "beam.webp",
    "billows.webp",
    "birds.webp",
    "boat.webp",
    "boat_lost.webp",
    "body.webp",
    "bolt.webp",
    "braid.webp",
    "cape.webp",
    "capes.webp",
    "clouds.webp",
    "dusk.webp",
    "eyelids.webp",
    "halo.webp",
    "happy.webp",
    "lake.webp",
    "lens.webp",
    "night.webp",
    "ornament.webp",
    "plume.webp",
    "puff.webp",
    "quay.webp",
    "rays.webp",
    "room.webp",
    "sky.webp",
    "spruces.webp",
    "sun.webp",
    "tower.webp",
    "train.webp",
    "viaduct.webp",
    "waves.webp",
    "worried.webp"
);

pub(super) fn built_in(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(Path::new(DEMO).parent()?).ok()?;
    BUILT_IN.iter().find(|(known, _)| Path::new(known) == name).map(|(_, bytes)| *bytes)
}

/// The names of the built-in files that lie directly in a folder.
pub(super) fn built_in_names(folder: &Path) -> impl Iterator<Item = &'static str> {
    let within = Path::new(DEMO).parent().and_then(|demo| folder.strip_prefix(demo).ok());
    let paths = BUILT_IN.iter().map(|(path, _)| Path::new(path));
    paths.filter(move |path| path.parent() == within).filter_map(|path| path.file_name()?.to_str())
}
