//! One module a format, each lowering to `model`. A file's format is told from its content.

mod action_graph;
mod arc;
mod cast;
mod dialogue;
mod expression;
mod flow_builder;
mod layered;
mod lowering;
mod node_ids;
mod pose_edit;
pub(crate) mod save;
pub(crate) mod schema;
mod script;
mod story;
mod theme;
mod values;

pub(crate) use pose_edit::{pose_as_json, write_pose};

use crate::model::Document;
use crate::source::{Code, Json, JsonValue, Problem, Problems, Reader, Report, SourceFile, names};
use lowering::Lowering;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the user said about how to load.
#[derive(Clone, Default)]
pub(crate) struct LoadOptions {
    pub root: Option<PathBuf>,
    pub script: Option<PathBuf>,
    /// Whether a broken arc is mended, rather than refused.
    pub complete: bool,
    /// For the Lua that builds trees.
    pub seed: u64,
}

/// Whether a file that was found in a folder is worth reading.
pub(crate) fn may_be_content(path: &Path) -> bool {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "json" | "cues" => true,
        "txt" => SourceFile::read(path, &Report::default()).is_ok_and(|file| script::is_one(&file.text)),
        _ => false,
    }
}

/// Fails only if nothing can be made of the file; a fault in one entry stays with that entry.
pub(crate) fn load(path: &Path, options: &LoadOptions) -> Result<Document, Problems> {
    let report = Report::default();
    let file = SourceFile::read(path, &report)?;
    lower(&file, options, report)
}

pub(crate) fn lower(file: &Arc<SourceFile>, options: &LoadOptions, report: Report) -> Result<Document, Problems> {
    let mut lowering = Lowering::new(file, options, &report);
    match Json::parse(file) {
        Ok(json) => lower_json(&json, &mut lowering)?,
        Err(_) if script::is_one(&file.text) => script::lower(&mut lowering)?,
        Err(problem) if file.text.contains(['{', '[']) && !file.text.trim_start().starts_with('*') => {
            return Err(problem.into());
        }
        Err(problem) => {
            let message =
                if file.text.trim().is_empty() { "the file is empty" } else { "this is neither JSON nor a cue script" };
            return Err(Problem { message: message.into(), ..problem }
                .cure("a cue script has a line `*CUTSCENE`; JSON begins with `{`")
                .into());
        }
    }
    Ok(lowering.finish())
}

fn lower_json(json: &Json, lowering: &mut Lowering) -> Result<(), Problem> {
    let reader = Reader { file: lowering.file, report: lowering.report };
    let is_cutscene = |json: &Json| json.members().iter().any(|(key, _)| key.text().is_some_and(layered::is_its_key));
    if matches!(&json.value, JsonValue::List(items) if items.iter().any(is_cutscene)) {
        layered::lower_all(reader.items(json).filter_map(|item| reader.object("cutscene", item)), lowering);
        return Ok(());
    }
    let Some(top) = (!json.members().is_empty()).then(|| reader.object("file", json)).flatten() else {
        return Err(unknown_format(reader, json));
    };
    lowering.read_context(&top);
    if top.has("cutscenes") || top.has("dialogues") {
        dialogue::lower_all(top.objects("dialogues"), lowering);
        layered::lower_all(top.objects("cutscenes"), lowering);
    } else if top.has("episodes") {
        story::lower(top, lowering);
    } else if top.has("arc") || top.has("instances") {
        arc::lower(top, lowering);
    } else if top.has("nodes") {
        action_graph::lower(top, lowering);
    } else if is_cutscene(json) {
        layered::lower_all([top].into_iter(), lowering);
    } else {
        return Err(unknown_format(reader, json));
    }
    Ok(())
}

fn unknown_format(reader: Reader, json: &Json) -> Problem {
    if json.members().iter().any(|(key, _)| key.text().is_some_and(|key| names::same(key, "actors"))) {
        let problem = Problem::error(Code::UnknownFormat, "this is a cast, which plays nothing by itself");
        return problem.at(reader.place(json)).cure("name a file that uses it, or their folder");
    }
    Problem::error(Code::UnknownFormat, "this JSON holds nothing that the player knows")
        .at(reader.place(json))
        .cure("a file has \"cutscenes\", \"dialogues\", \"episodes\", \"nodes\" or \"arc\" at its top")
}
