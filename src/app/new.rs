//! `cutscene new`.

use super::terminal;
use crate::format::schema::schema;
use crate::source::{Code, Problem, Problems, files};
use crate::{export, media};
use std::path::{Path, PathBuf};

const TEXTS: [(&str, &str); 2] = [
    ("cutscenes.json", include_str!("../../assets/new/cutscenes.json")),
    ("cutscenes.lua", include_str!("../../assets/new/cutscenes.lua")),
];
/// Borrowed from the demo.
const PICTURES: [(&str, &str); 3] = [
    ("art/platform.png", "bg_platform.webp"),
    ("art/traveller.png", "platform_aigul.webp"),
    ("art/lighthouse.png", "bg_shore.webp"),
];
const SOUNDS: [(&str, &str); 2] = [("sound/theme.ogg", "theme.ogg"), ("sound/bell.ogg", "bell.ogg")];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A folder that is new, or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(Arguments { folder }: Arguments) -> Result<(), Problems> {
    if folder.exists() && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        let problem = Problem::error(
            Code::NotEmpty,
            format!("`{}` is there already, and is not an empty folder", folder.display()),
        );
        return Err(problem.cure("choose another name").into());
    }
    let of_demo = |name| Path::new(files::DEMO).with_file_name(name);
    for (name, original) in PICTURES {
        // As PNG, which every paint program saves.
        let picture = media::decode_picture(&of_demo(original))?.into_rgba8();
        files::write(&folder.join(name), &export::png(&picture, [picture.width(), picture.height()])?)?;
    }
    for (name, original) in SOUNDS {
        files::write(
            &folder.join(name),
            &files::read(&of_demo(original)).map_err(|error| files::cannot_read(&of_demo(original), error))?,
        )?;
    }
    TEXTS.into_iter().try_for_each(|(name, text)| files::write(&folder.join(name), text.as_bytes()))?;
    files::write(&folder.join("cutscenes.schema.json"), format!("{:#}\n", schema("cutscenes")).as_bytes())?;
    let file = folder.join(TEXTS[0].0).display().to_string();
    let file = if file.contains(' ') { format!("\"{file}\"") } else { file };
    terminal::say(format_args!(
        "Made `{}`. Play it, then save over any file in it:\n\n    cutscene play {file} --watch",
        folder.display()
    ));
    Ok(())
}
