//! Reading a save file.

use super::version::VERSION;
use crate::format::layered::CHANNELS;
use crate::format::ranges;
use crate::format::sound::read_sound_at;
use crate::format::values::{parse_hexadecimal, within};
use crate::model::{Channel, Document, Library, Markup, Millis, Track, Transition, TransitionStyle, Value, Variables};
use crate::playback::{Bookmark, Dice, SavedLine, SavedMenu, SavedPlace, SavedPortrait, SavedRun, SavedSound};
use crate::source::{
    Asset, AssetKind, Code, Fields, Finder, Json, Place, Problem, Problems, Reader, Report, SourceFile, limits,
};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Reads the bookmark in a save file. A file that is not there yet is no error, and gives no bookmark.
pub(crate) fn read(path: &Path, library: &Library) -> Result<Option<Bookmark>, Problems> {
    let is_absence = |error: io::Error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
    if path.symlink_metadata().is_err_and(is_absence) {
        return Ok(None);
    }

    let report = Report::default();
    let bookmark = read_file(path, library, &report);
    let mut errors = report.take();
    errors.retain(Problem::is_error);
    if bookmark.is_some() && errors.is_empty() {
        return Ok(bookmark);
    }

    let message = format!("`{}` cannot be read as a save, and was left as it is", path.display());
    errors.push(Problem::error(Code::Save, message).cure("mend it, or give --save another file"));
    Err(Problems(errors))
}

fn read_file(path: &Path, library: &Library, report: &Report) -> Option<Bookmark> {
    let file = report.keep(SourceFile::read(path, report))?;
    let json = report.keep(Json::parse(&file))?;
    let save = Reader::new(&file, report).object("save", &json)?;
    read_bookmark(&save, library)
}

fn read_bookmark(save: &Fields, library: &Library) -> Option<Bookmark> {
    let version: f64 = save.require("version").get("version")?;
    if version != f64::from(VERSION) {
        let fault = format!("is {version}, and this player reads {VERSION}");
        save.refuse("version", &fault, "use the newer player that wrote it");
        return None;
    }

    let dice = read_dice(save)?;
    let variables = read_variables(save.require("variables"), "variables")?;
    let sounds = save.object("music").into_iter().chain(save.objects("loops"));
    let sounds = sounds.filter_map(|sound| read_saved_sound(&sound, library)).collect();
    let runs: Vec<_> = save.objects("runs").map(|run| read_run(&run, library)).collect::<Option<_>>()?;
    if runs.is_empty() {
        save.refuse("runs", "is empty", "it lists what was playing; without that, delete the save to start over");
        return None;
    }
    Some(Bookmark { dice, variables, sounds, runs })
}

fn read_dice(save: &Fields) -> Option<Dice> {
    let text = save.require("dice").name("dice")?;
    let state = parse_hexadecimal(text.trim_start_matches("0x"));
    if state.is_none() {
        save.refuse("dice", "is not a hexadecimal number of up to 16 digits", "write something like \"0x2a\"");
    }
    state.map(Dice)
}

fn read_variables(fields: &Fields, key: &'static str) -> Option<Variables> {
    let mut variables = Variables::default();
    for (name, json) in fields.map(key) {
        let value: Value = fields.reader.read(&name, json)?;
        variables.set(&name, value);
    }
    Some(variables)
}

fn read_saved_sound(fields: &Fields, library: &Library) -> Option<SavedSound> {
    let channel = fields.named("channel", &CHANNELS).unwrap_or(Channel::Music);
    let clip = read_asset(fields, "path", AssetKind::Sound, library);

    // Lua could once ask for any volume, and a save still has it.
    let volume = within(fields, "volume", 0.0..=f64::INFINITY).unwrap_or(1.0).min(*ranges::VOLUME.end());
    let ends_with_run = within(fields, "endsWithRun", 1.0..=limits::NESTING as f64).map(|run| run as usize);
    let sound = read_sound_at(fields, Track::constant(volume), clip, channel, Millis::ZERO)?;
    Some(SavedSound { sound, ends_with_run })
}

fn read_run(run: &Fields, library: &Library) -> Option<SavedRun> {
    let id = run.require("id").get("id")?;
    let place = read_place(run.require("place").object("place")?);
    let used = run.objects("used").map(read_used_options).collect::<Option<_>>()?;

    Some(SavedRun {
        id,
        place,
        used,
        background: read_asset(run, "background", AssetKind::Picture, library),
        transition: run.object("transition").and_then(|transition| read_transition(&transition, library)),
        image: read_asset(run, "image", AssetKind::Picture, library),
        portraits: run.objects("portraits").map(read_portrait).collect(),
        speaker: run.name("speaker"),
        next_voice: read_asset(run, "voice", AssetKind::Sound, library),
        hidden_values: read_variables(run, "hidden")?,
        prompt: run.object("line").and_then(read_line),
    })
}

fn read_transition(fields: &Fields, library: &Library) -> Option<Transition> {
    let length = fields.get("durationMs");
    let style = match read_asset(fields, "mask", AssetKind::Picture, library) {
        Some(mask) => TransitionStyle::masked(mask),
        None => TransitionStyle::named(&fields.name("name")?)?,
    };
    Some(Transition::new(style, length))
}

fn read_line(fields: Fields) -> Option<SavedLine> {
    let speaker = fields.or_default("speaker");
    let shown: String = fields.or_default("text");
    let markup = fields.get("written").unwrap_or_else(|| Markup::of_plain(&shown));
    let text = markup.fill(&read_variables(&fields, "values")?, limits::BUILT_TEXT_BYTES).ok()?;
    Some(SavedLine { speaker, text: text.into() })
}

fn read_place(fields: Fields) -> SavedPlace {
    let count = |key| within(&fields, key, 0.0..=1e9).unwrap_or_default() as usize;
    SavedPlace {
        part: fields.name("part"),
        node: fields.or_default("node"),
        names: fields.list("names"),
        rank: count("nth"),
        alike_count: count("among"),
        ..SavedPlace::default()
    }
}

/// Reads a menu that asks several times, and the labels of its options that have been chosen.
fn read_used_options(fields: Fields) -> Option<SavedMenu> {
    let place = read_place(fields.require("menu").object("menu")?);
    Some(SavedMenu { place, labels: fields.list("labels") })
}

fn read_portrait(fields: Fields) -> SavedPortrait {
    let actor_id = fields.or_default("actor");
    let position = within(&fields, "position", ranges::SLOT_POSITION).map(|position| position as u8);
    let expression = fields.or_default("expression");
    SavedPortrait { actor_id, position, expression }
}

fn read_asset(fields: &Fields, key: &'static str, kind: AssetKind, library: &Library) -> Option<Asset> {
    Some(find_asset(library, kind, fields.raw(key)?.text()?, fields.place_of(key)))
}

/// The asset that a save names. Lua may have named one that the library has not, which is sought.
pub(crate) fn find_asset(library: &Library, kind: AssetKind, written: &str, place: Place) -> Asset {
    let mut known_assets = library.documents().iter().flat_map(Document::assets);
    if let Some(known) = known_assets.find(|asset| asset.kind == kind && *asset.written == *written) {
        return known.clone();
    }

    let roots = library.documents().iter().flat_map(|document| document.context.asset_roots()).collect();
    Finder::new(roots).find(kind, written, place)
}
