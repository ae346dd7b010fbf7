//! Cue scripts, as writers type them: lines without comments, then a tree of regions, then steps.

mod cues;
mod cutscenes;
mod lines;
mod regions;

use super::cast;
use super::expression::{Scope, is_name_letter};
use super::flow_builder::FlowBuilder;
use super::lowering::{Heading, Lowering};
use super::node_ids::Ids;
use crate::model::{Body, Declaration, EntryKind, Label, NodeRole, Op, Part};
use crate::source::{Code, Place, Problem};
use lines::{Cue, Word};
use regions::Element;
use std::sync::Arc;

/// Whether a text is a cue script, rather than JSON or somebody's notes.
pub(super) fn is_one(text: &str) -> bool {
    let opens_cutscene =
        |line: &str| matches!(line.trim().strip_prefix('*').map(lines::word_of), Some(Word::Cutscene | Word::Include));
    text.lines().any(opens_cutscene)
}

struct Script<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    out: FlowBuilder,
    scope: Scope,
    cutscenes: Ids,
    /// How many actors the cast named, before the script added its own.
    cast_size: usize,
    /// For each cutscene, the step of the file's own run that starts it.
    starters: Vec<Label>,
    /// Where the menus that are open go on after them, the innermost last.
    menus: Vec<Label>,
    /// The actors that are put on the stage and the expressions that they wear, with where that is first said.
    portraits: Vec<(usize, Option<String>, Place)>,
}

pub(super) fn lower(lowering: &mut Lowering) -> Result<(), Problem> {
    lowering.begin_entry();
    let (file, mut out) = (lowering.file, FlowBuilder::default());
    let elements = regions::read(file, lowering)?;
    out.flow.cast = cast::read(None, lowering);
    let (scope, starters, menus, portraits) = Default::default();
    let mut script = Script {
        lowering,
        cast_size: out.flow.cast.actors().len(),
        out,
        scope,
        cutscenes: Ids::new("cutscene"),
        starters,
        menus,
        portraits,
    };
    script.declare(&elements);
    let start = script.whole_file(&elements);
    let cutscenes = elements.iter().filter_map(|element| element.region(Word::Cutscene));
    cutscenes.enumerate().for_each(|(part, (_, inside))| script.cutscene(part, inside));
    script.find_portraits();
    let Script { mut out, scope, cutscenes, .. } = script;
    out.flow.variables = scope.into_declarations();
    let flow = Arc::new(out.flow);
    let entry = |id: &str, place, start| {
        (Heading { id: id.into(), kind: EntryKind::Script, place }, Body::Flow(flow.clone(), start))
    };
    let parts = flow.parts.iter().enumerate().map(|(index, part)| entry(&part.id, cutscenes.place(index), part.start));
    lowering.end_entries([entry(&file.stem(), file.place(0..0), start)].into_iter().chain(parts));
    Ok(())
}

impl Script<'_, '_> {
    /// Variables and cutscenes are known throughout, wherever they are written.
    fn declare(&mut self, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Cue(cue) if cue.word == Word::Var => {
                    let declared = declaration(cue).and_then(|declaration| self.scope.declare(declaration));
                    self.lowering.report.keep(declared);
                }
                Element::Region { cue, inside } => {
                    if cue.word == Word::Cutscene {
                        let numbered = || format!("{}-{}", self.lowering.file.stem(), self.starters.len() + 1);
                        let (id, start) = (
                            Some(cue.arguments.clone()).filter(|id| !id.is_empty()).unwrap_or_else(numbered),
                            self.out.label(),
                        );
                        self.cutscenes.add(id.clone(), cue.place.clone(), self.lowering.report);
                        self.out.flow.parts.push(Part { name: id.clone(), description: String::new(), id, start });
                        self.starters.push(self.out.label());
                    }
                    self.declare(inside);
                }
                _ => {}
            }
        }
    }

    /// The file's own run: its cutscenes in order, and the game's cues between them.
    fn whole_file(&mut self, elements: &[Element]) -> Label {
        let (start, mut parts, mut after_text) = (self.out.here(), 0.., false);
        self.out.node("", NodeRole::Joint, self.lowering.file.place(0..0));
        for element in elements {
            let stray = |what: &str, place: &Place| {
                let problem = Problem::warning(
                    Code::OutsideCutscene,
                    format!("this {what} is outside any cutscene, and is not played"),
                );
                problem
                    .at(place.clone())
                    .cure("move it between *CUTSCENE and *END_CUTSCENE, or make it a comment with //")
            };
            match element {
                Element::Region { cue, .. } if cue.word == Word::Cutscene => {
                    let part = parts.next().unwrap_or_default();
                    self.out.place(self.starters[part]);
                    self.out.add(Op::Chapter(part));
                }
                Element::Foreign { .. } => self.element(element),
                Element::Cue(cue) if cue.word == Word::Var => {}
                Element::Cue(cue) if self.is_signal(cue) => self.element(element),
                Element::Cue(cue) | Element::Region { cue, .. } => self.lowering.report.add(stray("cue", &cue.place)),
                Element::Text { place, .. } if !after_text => self.lowering.report.add(stray("text", place)),
                Element::Text { .. } => {}
            }
            after_text = matches!(element, Element::Text { .. });
        }
        self.out.node("", NodeRole::Joint, self.lowering.file.place(0..0));
        self.out.add(Op::End);
        start
    }
}

fn declaration(cue: &Cue) -> Result<Declaration, Problem> {
    let named = cue.arguments.split_once('=').map(|(name, value)| (name.trim(), value));
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_alphabetic() || first == '_') && name.chars().all(is_name_letter)
    };
    let (name, value) = named
        .filter(|(name, _)| is_name(name))
        .ok_or_else(|| cue.wrong("needs a name and a value", "*VAR: trust = 0"))?;
    Ok(Declaration {
        name: name.into(),
        default: Scope::constant(value, &cue.place)?,
        per_episode: false,
        place: cue.place.clone(),
    })
}
