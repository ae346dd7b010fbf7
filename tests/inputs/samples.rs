//! The project's own samples: one of every format, with a cast and Lua.

use crate::support::Project;
use std::path::Path;

const SOURCES: [&str; 12] = [
    "assets/demo/demo.json",
    "assets/samples/homecoming.json",
    "assets/samples/homecoming.lua",
    "host/example/story/door.json",
    "host/example/story/lamp.json",
    "assets/samples/lighthouse.json",
    "assets/samples/storm.cues",
    "assets/samples/storm-night.cues",
    "assets/samples/stage/meeting.json",
    "assets/samples/stage/parcel.json",
    "assets/samples/stage/parcel.lua",
    "assets/samples/stage/cast.json",
];

/// The files that run each format.
pub const RUNS: [&str; 7] = [
    "demo.json",
    "homecoming.json",
    "door.json lamp.json",
    "lighthouse.json",
    "storm.cues",
    "meeting.json",
    "parcel.json",
];

/// They all lie in one folder, each as `save` gives it for its name and text.
pub fn saved_as(save: impl Fn(&str, &str) -> Vec<u8>) -> Project {
    let project = Project::new();
    for source in SOURCES {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(source)).unwrap();
        let name = source.rsplit('/').next().unwrap();
        project.write(name, save(name, &text));
    }
    project
}

pub fn clean() -> Project {
    saved_as(|_, text| text.into())
}

/// A cue script of one cutscene.
pub fn script(body: &str) -> String {
    format!("*CUTSCENE: only\n{body}\n*END_CUTSCENE\n")
}
