//! Reading a file, telling its format from its content, and handing it to that format's module.

use super::load_options::LoadOptions;
use super::lowering::Lowering;
use super::{action_graph, arc, dialogue, layered, recognition, script, story, theme, theme_file};
use crate::model::Document;
use crate::source::{Code, Fields, Json, JsonValue, Problem, Problems, Reader, Report, SourceFile, files};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// A text that is longer is parsed only if it looks like content, since its tree takes many times its size.
const SHORT_TEXT_BYTES: usize = 1 << 20;
/// How much is looked at of a file that cannot be read as a text.
const GLIMPSE_BYTES: u64 = 1 << 16;

/// Loading fails only if nothing can be made of the file; a fault in one entry stays with that entry.
pub(crate) fn load(path: &Path, options: &LoadOptions) -> Result<Document, Problems> {
    let report = Report::default();
    let file = SourceFile::read(path, &report)?;
    let document = lower(&file, Json::parse(&file), options, &report)?;
    Ok(Document { is_named: true, ..document })
}

/// Loads a file that was found in a folder, unless it is something else of the game's.
pub(crate) fn load_if_content(path: &Path, options: &LoadOptions) -> Option<Result<Document, Problems>> {
    match files::ending(path).as_str() {
        "cues" => Some(load(path, options).map(|document| Document { is_named: false, ..document })),
        "txt" => load_text_if_content(path, options),
        "json" => load_json_if_content(path, options),
        _ => None,
    }
}

fn load_text_if_content(path: &Path, options: &LoadOptions) -> Option<Result<Document, Problems>> {
    let report = Report::default();
    let file = SourceFile::read(path, &report).ok()?;
    recognition::is_plainly_cue_script(&file.text).then(|| lower(&file, Json::parse(&file), options, &report))
}

fn load_json_if_content(path: &Path, options: &LoadOptions) -> Option<Result<Document, Problems>> {
    let report = Report::default();
    let file = match SourceFile::read(path, &report) {
        Ok(file) => file,
        Err(problem) => return may_begin_like_content(path).then(|| Err(problem.into())),
    };
    if file.text.len() > SHORT_TEXT_BYTES && !recognition::looks_like_content(&file.text) {
        return None;
    }

    let parsed = Json::parse(&file);
    let is_content = match &parsed {
        Ok(json) if recognition::holds_only_a_theme(json) => recognition::has_theme(json),
        Ok(json) => recognition::is_plainly_content(json),
        Err(_) => recognition::looks_like_content(&file.text) || script::is_cue_script(&file.text),
    };
    is_content.then(|| lower(&file, parsed, options, &report))
}

/// A file that cannot be opened may be anything. The zeros of UTF-16 are left out.
fn may_begin_like_content(path: &Path) -> bool {
    let Ok((stream, _)) = files::open(path) else { return true };
    let bytes: Vec<_> = stream.take(GLIMPSE_BYTES).bytes().map_while(Result::ok).filter(|byte| *byte != 0).collect();
    recognition::looks_like_content(&String::from_utf8_lossy(&bytes))
}

fn lower(
    file: &Arc<SourceFile>,
    parsed: Result<Json, Problem>,
    options: &LoadOptions,
    report: &Report,
) -> Result<Document, Problems> {
    let mut lowering = Lowering::new(file, options, report);
    match parsed {
        Ok(json) if recognition::holds_only_a_theme(&json) => {
            let offered = theme_file::own(&json, &lowering);
            return Ok(lowering.finish_as_theme(offered));
        }
        Ok(json) => {
            lower_json(&json, &mut lowering)?;
            if report.has_too_many_errors() {
                let problem = Problem::error(Code::Limit, "the file has over 10,000 errors, so the rest was not read");
                report.add(problem.at(file.place(0..0)).cure("mend the first of them, and try again"));
            }
        }
        Err(_) if script::is_cue_script(&file.text) => script::lower(&mut lowering)?,
        Err(syntax_error) => return Err(neither_json_nor_script(&file.text, syntax_error).into()),
    }

    lowering.set_languages_theme(theme_file::of_language(&lowering));
    let beside = if lowering.has_theme() { None } else { theme_file::beside(&lowering) };
    Ok(lowering.finish(beside))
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
    let reader = Reader::new(lowering.file, lowering.report);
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
    } else if is_episode(json) {
        return Err(unknown_format(reader, json));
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
    json.has("id") || json.has("imageSegments") || json.has("lines")
}

/// An episode has `nodes`, as an action graph has, but with a `nodeType` in place of a `type`.
fn is_episode(json: &Json) -> bool {
    let any_node_has = |key| json.items_at("nodes").iter().any(|node| node.has(key));
    any_node_has("nodeType") && !any_node_has("type")
}

fn unknown_format(reader: Reader, json: &Json) -> Problem {
    let problem = if is_episode(json) {
        Problem::error(Code::UnknownFormat, "this is an episode, which plays only as a part of a story")
            .cure("list this file in a story's `episodes`, and name that story")
    } else if recognition::is_bare_theme(json) {
        theme_file::bare_theme(reader, json)
    } else if json.has("actors") {
        Problem::error(Code::UnknownFormat, "this is a cast, which plays nothing by itself")
            .cure("name a file that uses it, or their folder")
    } else {
        Problem::error(Code::UnknownFormat, "this JSON holds nothing that the player knows")
            .cure("a file has \"cutscenes\", \"dialogues\", \"episodes\", \"nodes\" or \"arc\" at its top")
    };
    problem.at(reader.place(json))
}
