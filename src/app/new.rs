//! `cutscene new`.

use super::{painted_scene, terminal};
use crate::format::schema::{SchemaFormat, schema};
use crate::source::{Code, Problem, Problems, files};
use crate::{export, media};
use std::path::{Path, PathBuf};

const MAIN_FILE: &str = "cutscenes.json";
/// Each file's name and text.
const TEXTS: [(&str, &str); 2] = [
    (MAIN_FILE, include_str!("../../assets/new/cutscenes.json")),
    ("cutscenes.lua", include_str!("../../assets/new/cutscenes.lua")),
];
/// Each picture's name, and the demo's file that it is made from.
const PICTURES: [(&str, &str); 4] = [
    ("art/night.png", "night.webp"),
    ("art/cape.png", "cape.webp"),
    ("art/halo.png", "halo.webp"),
    ("art/keeper.png", "boat.webp"),
];
/// Each sound's name, and the demo's file that it is a copy of.
const SOUNDS: [(&str, &str); 2] = [("sound/music.ogg", "score.ogg"), ("sound/bell.ogg", "bell.ogg")];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A folder that is new, or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Make a scene of this PSD or PSB file, with a plane for each of its layers
    #[arg(long, value_name = "PAINTING")]
    from: Option<PathBuf>,
}

pub(super) fn run(Arguments { folder, from }: &Arguments) -> Result<(), Problems> {
    let destination = files::destination(folder);
    let is_empty_folder = destination.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if destination.exists() && !is_empty_folder {
        let message = format!("`{}` is there already, and is not an empty folder", folder.display());
        return Err(Problem::error(Code::NotEmpty, message).cure("choose another name").into());
    }

    match from {
        Some(painting) => {
            let scene = painted_scene::make(painting, folder)?;
            files::write(&folder.join(MAIN_FILE), scene.text.as_bytes())?;
            terminal::tell_all(&scene.warnings);
        }
        None => write_sample(folder)?,
    }
    files::write(&folder.join("cutscenes.schema.json"), format!("{:#}\n", schema(SchemaFormat::Cutscenes)).as_bytes())?;

    let file = folder.join(MAIN_FILE).display().to_string();
    let quoted = if file.contains(' ') { format!("\"{file}\"") } else { file };
    let to_save = if from.is_some() { "the painting" } else { "over any file in it" };
    terminal::say(format_args!("Made `{}`. Play it, then save {to_save}:\n", folder.display()));
    terminal::say(format_args!("    cutscene play {quoted} --watch"));
    Ok(())
}

fn write_sample(folder: &Path) -> Result<(), Problem> {
    let in_demo = |name| Path::new(files::DEMO).with_file_name(name);

    for (name, original) in PICTURES {
        // As PNG, which every paint program saves.
        let picture = media::decode_picture(&in_demo(original))?.into_rgba8();
        files::write(&folder.join(name), &export::png(&picture, [picture.width(), picture.height()])?)?;
    }

    for (name, original) in SOUNDS {
        let original = in_demo(original);
        let bytes = files::read(&original).map_err(|error| files::cannot_read(&original, error))?;
        files::write(&folder.join(name), &bytes)?;
    }

    for (name, text) in TEXTS {
        files::write(&folder.join(name), text.as_bytes())?;
    }
    Ok(())
}
