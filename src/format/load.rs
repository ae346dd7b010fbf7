//! Reading a file, telling its format from its content, and handing it to that format's module.

use super::load_options::LoadOptions;
use super::lowering::Lowering;
use super::{action_graph, arc, dialogue, layered, script, story, theme};
use crate::model::Document;
use crate::source::{Code, Fields, Json, JsonValue, Problem, Problems, Reader, Report, SourceFile, files, names};
use std::path::Path;

/// Whether a file that was found in a folder is worth reading.
pub(crate) fn may_be_content(path: &Path) -> bool {
    match files::ending(path).as_str() {
        "json" | "cues" => true,
        "txt" => SourceFile::read(path, &Report::default()).is_ok_and(|file| script::is_cue_script(&file.text)),
        _ => false,
    }
}

/// Loading fails only if nothing can be made of the file; a fault in one entry stays with that entry.
pub(crate) fn load(path: &Path, options: &LoadOptions) -> Result<Document, Problems> {
    let report = Report::default();
    let file = SourceFile::read(path, &report)?;

    let mut lowering = Lowering::new(&file, options, &report);
    match Json::parse(&file) {
        Ok(json) => lower_json(&json, &mut lowering)?,
        Err(_) if script::is_cue_script(&file.text) => script::lower(&mut lowering)?,
        Err(syntax_error) => return Err(neither_json_nor_script(&file.text, syntax_error).into()),
    }
    Ok(lowering.finish())
}

/// The JSON parser's own error helps only if the text was meant as JSON.
fn neither_json_nor_script(text: &str, syntax_error: Problem) -> Problem {
    let is_meant_as_json = text.contains(['{', '[']) && !text.trim_start().starts_with('*');
    if is_meant_as_json {
        return syntax_error;
    }

    let message = if text.trim().is_empty() { "the file is empty" } else { "this is neither JSON nor a cue script" };
    let problem = Problem { message: message.into(), ..syntax_error };
    problem.cure("a cue script has a line `*CUTSCENE`; JSON begins with `{`")
}

fn lower_json(json: &Json, lowering: &mut Lowering) -> Result<(), Problem> {
    let reader = Reader { file: lowering.file, report: lowering.report };
    if is_list_of_cutscenes(json) {
        let cutscenes = reader.items(json).filter_map(|item| reader.object("cutscene", item));
        layered::lower_all(cutscenes, lowering);
        return Ok(());
    }

    if json.members().is_empty() {
        return Err(unknown_format(reader, json));
    }
    let top = reader.object("file", json).ok_or_else(|| unknown_format(reader, json))?;
    read_theme_and_script(&top, lowering);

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
        layered::lower(top, lowering);
    } else {
        return Err(unknown_format(reader, json));
    }
    Ok(())
}

/// Reads the keys that a JSON file of any format may have at its top.
fn read_theme_and_script(top: &Fields, lowering: &mut Lowering) {
    if let Some(fields) = top.object("theme") {
        let theme = theme::read(&fields, lowering);
        lowering.set_theme(theme);
    }
    if let Some(name) = top.name("script") {
        lowering.use_named_script(&name, top.place_of("script"));
    }
}

fn is_list_of_cutscenes(json: &Json) -> bool {
    matches!(&json.value, JsonValue::List(items) if items.iter().any(is_cutscene))
}

fn is_cutscene(json: &Json) -> bool {
    keys_of(json).any(layered::is_cutscene_key)
}

fn keys_of(json: &Json) -> impl Iterator<Item = &str> {
    json.members().iter().filter_map(|(key, _)| key.text())
}

fn unknown_format(reader: Reader, json: &Json) -> Problem {
    let is_cast = keys_of(json).any(|key| names::same(key, "actors"));
    let problem = if is_cast {
        Problem::error(Code::UnknownFormat, "this is a cast, which plays nothing by itself")
            .cure("name a file that uses it, or their folder")
    } else {
        Problem::error(Code::UnknownFormat, "this JSON holds nothing that the player knows")
            .cure("a file has \"cutscenes\", \"dialogues\", \"episodes\", \"nodes\" or \"arc\" at its top")
    };
    problem.at(reader.place(json))
}
