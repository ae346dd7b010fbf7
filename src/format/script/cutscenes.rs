//! The steps of a cutscene: its lines in order, and its `*IF` regions.

use super::builder::CueScriptBuilder;
use super::cue::ScriptCue;
use super::cue_words::CueWord;
use super::element::{IfBranch, ScriptElement, ScriptRegion};
use super::exits::CutsceneExits;
use crate::format::markup;
use crate::model::{Label, Line, NodeRole, Op, Pace, Staging};
use crate::source::Place;

impl CueScriptBuilder<'_, '_> {
    pub fn add_cutscene(&mut self, part: usize, inside: &[ScriptElement]) {
        let place = self.cutscene_ids.place(part);
        self.out.part = Some(part);
        self.out.place_label(self.out.flow.parts[part].start);
        self.out.begin_node(self.cutscene_ids.id(part), NodeRole::Part, place.clone());
        self.out.add(Op::Stage(Staging::Speaker(None)));
        self.out.add(Op::Stage(Staging::Clear));

        self.exits = CutsceneExits::find(inside, &self.scope);
        self.add_elements(inside, None);

        self.begin_node(NodeRole::Generated, &place);
        if let Some(words) = self.exits.running_on.take()
            && let Some(next) = self.out.flow.parts.get(part + 1)
        {
            self.out.note_exit([words], next.start);
        }
        self.out.add(Op::End);
    }

    /// `unspoken` is the text among the elements that a choice shows as its label, and so does not speak.
    pub fn add_elements(&mut self, elements: &[ScriptElement], unspoken: Option<&ScriptElement>) {
        for element in elements {
            let is_unspoken = unspoken.is_some_and(|unspoken| std::ptr::eq(unspoken, element));
            if !is_unspoken {
                self.add_element(element, unspoken);
            }
        }
    }

    pub fn add_element(&mut self, element: &ScriptElement, unspoken: Option<&ScriptElement>) {
        match element {
            ScriptElement::Text { text, place } => self.add_text(text, place),
            ScriptElement::Cue(cue) => self.add_cue(cue),
            ScriptElement::Foreign { cue, text } => self.add_foreign_region(cue, text),
            ScriptElement::Region(region) => match region.cue.word {
                CueWord::If => self.add_if(region, unspoken),
                CueWord::Menu => self.add_menu(region),
                _ => self.lowering.report.add(region.cue.misplaced("directly inside *ACTION_CHOICE")),
            },
        }
    }

    fn add_text(&mut self, text: &str, place: &Place) {
        self.begin_node(NodeRole::Dialogue, place);
        self.out.add(Op::Say(Line::plain(markup::parse(text), Pace::Confirm, place.clone())));
    }

    /// A region of the game's own goes to the game as one signal.
    pub fn add_foreign_region(&mut self, cue: &ScriptCue, text: &str) {
        let mut params = serde_json::json!({ "text": text });
        if let Some(arguments) = cue.given_arguments() {
            params["value"] = arguments.into();
        }

        self.begin_node(NodeRole::Event, &cue.place);
        self.out.add(Op::Signal { name: cue.name.clone(), params });
    }

    fn add_if(&mut self, region: &ScriptRegion, unspoken: Option<&ScriptElement>) {
        let end = self.out.new_label();
        for branch in region.branches() {
            if branch.cue.word == CueWord::Else {
                self.add_else_branch(branch, unspoken);
            } else {
                self.add_conditional_branch(branch, end, unspoken);
            }
        }
        self.out.place_label(end);
    }

    /// If its condition holds, the branch plays and jumps to `end`. If not, the run goes on just after the branch.
    fn add_conditional_branch(&mut self, branch: IfBranch, end: Label, unspoken: Option<&ScriptElement>) {
        let then = self.out.new_label();
        let otherwise = self.out.new_label();

        self.begin_node(NodeRole::Condition, &branch.cue.place);
        if let Some(condition) = self.read_condition(branch.cue) {
            self.out.add(Op::If { condition, then });
        }
        self.out.add(Op::Jump(otherwise));

        self.out.place_label(then);
        self.add_elements(branch.inside, unspoken);
        self.add_generated(Op::Jump(end), &branch.cue.place);
        self.out.place_label(otherwise);
    }

    fn add_else_branch(&mut self, branch: IfBranch, unspoken: Option<&ScriptElement>) {
        if let Some(condition) = branch.cue.given_arguments() {
            let example = format!("*ELSE_IF: {condition}");
            self.lowering.report.add(branch.cue.malformed("takes no condition", &example));
        }
        self.add_elements(branch.inside, unspoken);
    }
}
