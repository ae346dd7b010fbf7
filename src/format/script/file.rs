//! A script as a whole: what it declares, its own run, and the entries that it makes.

use super::builder::CueScriptBuilder;
use super::cue::ScriptCue;
use super::cue_words::CueWord;
use super::element::{ScriptElement, ScriptRegion};
use super::{emphasis, lines, regions};
use crate::format::cast;
use crate::format::expression::{Scope, is_name_letter};
use crate::format::lowering::{Heading, Lowering};
use crate::model::{Body, Declaration, EntryKind, Label, NodeRole, Op, Part};
use crate::source::{Code, Place, Problem};
use std::sync::Arc;

/// Whether a text is a cue script, rather than JSON or somebody's notes.
pub(in crate::format) fn is_cue_script(text: &str) -> bool {
    let mut words = lines::starred_lines(text).filter_map(|line| emphasis::cue_in(&line).map(CueWord::at_start_of));
    words.any(|word| matches!(word, CueWord::Cutscene | CueWord::Include))
}

pub(in crate::format) fn lower(lowering: &mut Lowering) -> Result<(), Problem> {
    lowering.begin_entry();
    let elements = regions::read(lowering.file, lowering)?;
    let cast = cast::read(None, lowering);

    let mut builder = CueScriptBuilder::new(lowering, cast);
    builder.declare(&elements);
    let file_start = builder.add_file_run(&elements);

    let cutscenes = elements.iter().filter_map(|element| element.as_region(CueWord::Cutscene));
    for (part, cutscene) in cutscenes.enumerate() {
        builder.add_cutscene(part, &cutscene.inside);
    }

    builder.finish(file_start);
    Ok(())
}

impl CueScriptBuilder<'_, '_> {
    /// Variables and cutscenes are known throughout, wherever they are written.
    fn declare(&mut self, elements: &[ScriptElement]) {
        for element in elements {
            match element {
                ScriptElement::Cue(cue) if cue.word == CueWord::Var => {
                    if let Err(problem) = self.declare_variable(cue) {
                        self.lowering.report.add(problem);
                    }
                }
                ScriptElement::Region(ScriptRegion { cue, inside }) => {
                    if cue.word == CueWord::Cutscene {
                        self.declare_cutscene(cue);
                    }
                    self.declare(inside);
                }
                _ => {}
            }
        }
    }

    fn declare_variable(&mut self, cue: &ScriptCue) -> Result<(), Problem> {
        let malformed = || cue.malformed("needs a name and a value", "*VAR: trust = 0");
        let (name, value) = cue.arguments.split_once('=').ok_or_else(malformed)?;
        let name = name.trim();
        if !is_variable_name(name) {
            return Err(malformed());
        }

        let default = Scope::constant(value, &cue.place)?;
        self.scope.declare(Declaration { name: name.into(), default, per_episode: false, place: cue.place.clone() })
    }

    fn declare_cutscene(&mut self, cue: &ScriptCue) {
        let id = match cue.given_arguments() {
            Some(id) => id.to_owned(),
            None => format!("{}-{}", self.lowering.file.stem(), self.cutscene_starters.len() + 1),
        };
        self.cutscene_ids.add(id.clone(), cue.place.clone(), self.lowering.report);

        let start = self.out.new_label();
        self.out.flow.parts.push(Part { name: id.clone(), description: String::new(), id, start });

        let starter = self.out.new_label();
        self.cutscene_starters.push(starter);
    }

    /// Adds the file's own run, which is its cutscenes in order and the game's cues between them, and gives its start.
    fn add_file_run(&mut self, elements: &[ScriptElement]) -> Label {
        let file_place = self.lowering.file.place(0..0);
        let start = self.out.label_here();
        self.begin_node(NodeRole::Generated, &file_place);

        let mut next_part = 0;
        let mut is_after_text = false;
        for element in elements {
            match element {
                ScriptElement::Region(region) if region.cue.word == CueWord::Cutscene => {
                    self.out.place_label(self.cutscene_starters[next_part]);
                    self.out.add(Op::Chapter(next_part));
                    next_part += 1;
                }
                ScriptElement::Region(region) => self.warn_of_unplayed("cue", &region.cue.place),
                ScriptElement::Foreign { cue, text } => self.add_foreign_region(cue, text),
                ScriptElement::Cue(cue) if cue.word == CueWord::Var => {}
                ScriptElement::Cue(cue) if self.is_signal(cue) => self.add_cue(cue),
                ScriptElement::Cue(cue) => self.warn_of_unplayed("cue", &cue.place),
                // One warning is enough for several lines of text in a row.
                ScriptElement::Text { .. } if is_after_text => {}
                ScriptElement::Text { place, .. } => self.warn_of_unplayed("text", place),
            }
            is_after_text = matches!(element, ScriptElement::Text { .. });
        }

        self.add_generated(Op::End, &file_place);
        start
    }

    fn warn_of_unplayed(&self, what: &str, place: &Place) {
        let message = format!("this {what} is outside any cutscene, and is not played");
        let warning = Problem::warning(Code::OutsideCutscene, message)
            .at(place.clone())
            .cure("move it between *CUTSCENE and *END_CUTSCENE, or make it a comment with //");
        self.lowering.report.add(warning);
    }

    /// Makes an entry of the file's own run, and one of each cutscene.
    fn finish(self, file_start: Label) {
        let mut flow = self.out.flow;
        self.portraits.find_pictures(&mut flow.cast, self.lowering);
        flow.variables = self.scope.into_declarations();

        self.lowering.translate_script(&mut flow);

        let flow = Arc::new(flow);
        let entry = |id: String, place: Place, start: Label| {
            let heading = Heading { id, kind: EntryKind::Script, place };
            (heading, Body::Flow(flow.clone(), start))
        };

        let file = self.lowering.file;
        let mut entries = vec![entry(file.stem(), file.place(0..0), file_start)];
        for (index, part) in flow.parts.iter().enumerate() {
            entries.push(entry(part.id.clone(), self.cutscene_ids.place(index), part.start));
        }
        self.lowering.end_entries(entries);
    }
}

fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_') && name.chars().all(is_name_letter)
}
