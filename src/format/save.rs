//! Save files.

use super::values::within;
use crate::model::{Channel, Library, Sound, Value, Variables};
use crate::playback::{Bookmark, Dice, SavedPlace, SavedRun};
use crate::source::{
    Asset, AssetKind, Code, Fields, Finder, Json, Problem, Problems, Reader, Report, SourceFile, files,
};
use serde_json::json;
use std::path::Path;

/// Every later release must read this one.
const VERSION: f64 = 1.0;

pub(crate) fn write(path: &Path, bookmark: &Bookmark) -> Result<(), Problem> {
    let spot = |spot: &SavedPlace| json!({ "part": spot.part, "node": spot.node, "names": spot.names, "nth": spot.nth, "among": spot.among });
    let written = |art: &Option<Asset>| art.as_ref().map(|art| art.written.to_string());
    let run = |run: &SavedRun| {
        json!({
            "id": run.id,
            "place": spot(&run.spot),
            "used": run.used.iter().map(|(menu, labels)| json!({ "menu": spot(menu), "labels": labels })).collect::<Vec<_>>(),
            "background": written(&run.background),
            "image": written(&run.image),
            "portraits": run.portraits.iter().map(|(actor, position, expression)| json!({ "actor": actor, "position": position, "expression": expression })).collect::<Vec<_>>(),
            "speaker": run.speaker,
            "line": run.prompt.as_ref().map(|(speaker, text)| json!({ "speaker": speaker, "text": text })),
        })
    };
    let save = json!({
        "version": VERSION as u32,
        // As text, since many readers of JSON round a number this large.
        "dice": format!("{:#018x}", bookmark.dice.0),
        "variables": bookmark.variables.to_json(),
        "music": bookmark.music.as_ref().map(|music| json!({ "path": *music.clip.written, "volume": music.volume, "loop": music.looped })),
        "runs": bookmark.runs.iter().map(run).collect::<Vec<_>>(),
    });
    files::write(path, format!("{save:#}\n").as_bytes())
}

/// Nothing if there is no such file yet.
pub(crate) fn read(path: &Path, library: &Library) -> Result<Option<Bookmark>, Problems> {
    if path.symlink_metadata().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound) {
        return Ok(None);
    }
    let report = Report::default();
    let file = report.keep(SourceFile::read(path, &report));
    let bookmark = file.and_then(|file| {
        let json = report.keep(Json::parse(&file))?;
        bookmark(&Reader { file: &file, report: &report }.object("save", &json)?, library)
    });
    let refusal = |mut failed: Problems| {
        failed.0.retain(Problem::is_error);
        let problem =
            Problem::error(Code::Save, format!("`{}` cannot be read as a save, and was left as it is", path.display()));
        failed.0.push(problem.cure("mend it, or give --save another file"));
        failed
    };
    report.finish().map_err(refusal)?;
    bookmark.map(Some).ok_or_else(|| refusal(Problems(Vec::new())))
}

fn bookmark(save: &Fields, library: &Library) -> Option<Bookmark> {
    let version: f64 = save.require("version").get("version")?;
    if version != VERSION {
        save.refuse(
            "version",
            &format!("is {version}, and this player reads {VERSION}"),
            "use the newer player that wrote it",
        );
        return None;
    }
    let dice = u64::from_str_radix(save.require("dice").name("dice")?.trim_start_matches("0x"), 16).ok()?;
    let mut variables = Variables::default();
    for (name, json) in save.require("variables").map("variables") {
        variables.set(&name, save.reader.read::<Value>(&name, json)?);
    }
    let music = save.object("music").and_then(|music| {
        let (volume, looped) =
            (within(&music, "volume", 0.0..=f64::MAX).unwrap_or(1.0), music.get("loop").unwrap_or(true));
        Some(Sound { volume, looped, ..Sound::new(asset(&music, "path", AssetKind::Sound, library)?, Channel::Music) })
    });
    let runs: Vec<_> = save.objects("runs").map(|fields| run(&fields, library)).collect::<Option<_>>()?;
    (!runs.is_empty()).then_some(Bookmark { dice: Dice(dice), variables, music, runs })
}

fn run(run: &Fields, library: &Library) -> Option<SavedRun> {
    let portrait = |fields: Fields| {
        (
            fields.or_default("actor"),
            within(&fields, "position", 1.0..=5.0).map(|position| position as u8),
            fields.or_default("expression"),
        )
    };
    Some(SavedRun {
        id: run.require("id").get("id")?,
        spot: spot(run.require("place").object("place")?),
        used: run
            .objects("used")
            .map(|used| Some((spot(used.object("menu")?), used.list("labels"))))
            .collect::<Option<_>>()?,
        background: asset(run, "background", AssetKind::Picture, library),
        image: asset(run, "image", AssetKind::Picture, library),
        portraits: run.objects("portraits").map(portrait).collect(),
        speaker: run.name("speaker"),
        prompt: run.object("line").map(|line| (line.or_default("speaker"), line.or_default("text"))),
    })
}

fn spot(fields: Fields) -> SavedPlace {
    SavedPlace {
        part: fields.name("part"),
        node: fields.or_default("node"),
        names: fields.list("names"),
        nth: within(&fields, "nth", 0.0..=1e9).unwrap_or_default() as usize,
        among: within(&fields, "among", 0.0..=1e9).unwrap_or_default() as usize,
    }
}

/// The asset that the library has under this name; Lua may have named one that it has not.
fn asset(fields: &Fields, key: &'static str, kind: AssetKind, library: &Library) -> Option<Asset> {
    let written = fields.raw(key)?.text()?;
    let known = library
        .documents()
        .iter()
        .flat_map(|document| document.assets())
        .find(|asset| asset.kind == kind && *asset.written == *written);
    let roots = || library.documents().iter().flat_map(|document| document.context.roots.clone()).collect();
    Some(known.cloned().unwrap_or_else(|| Finder::new(roots()).find(kind, written, fields.place_of(key))))
}
