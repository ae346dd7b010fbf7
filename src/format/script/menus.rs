//! The steps of an `*ACTION_CHOICE` region, and of each `*CHOICE` in it.

use super::builder::CueScriptBuilder;
use super::cue::ScriptCue;
use super::cue_words::CueWord;
use super::element::{ScriptChoice, ScriptElement, ScriptRegion};
use crate::format::markup;
use crate::model::{Label, Menu, MenuOption, NodeRole, Op};

/// What plays when an option is chosen.
struct ChoiceBody<'a> {
    start: Label,
    elements: &'a [ScriptElement],
    /// The text among the elements that the option shows as its label.
    label_text: Option<&'a ScriptElement>,
}

impl CueScriptBuilder<'_, '_> {
    pub fn add_menu(&mut self, menu: &ScriptRegion) {
        let place = &menu.cue.place;
        let asks = self.read_times_to_ask(&menu.cue);
        let question = self.out.new_label();
        let after = self.out.new_label();

        // Whatever stands among the choices comes before the question.
        for element in &menu.inside {
            if element.as_region(CueWord::Choice).is_none() {
                self.add_element(element, None);
            }
        }
        let (options, bodies) = self.read_choices(menu);

        self.add_generated(Op::ResetMenu(question), place);
        self.out.place_label(question);
        self.begin_node(NodeRole::Dialogue, place);
        self.out.add(Op::Menu(Menu { options, asks, after }));

        let after_choice = if asks > 1 { question } else { after };
        self.menu_ends.push(after);
        for body in bodies {
            self.out.place_label(body.start);
            self.add_elements(body.elements, body.label_text);
            self.add_generated(Op::Jump(after_choice), place);
        }
        self.menu_ends.pop();

        self.out.place_label(after);
        self.add_generated(Op::ResetMenu(question), place);
    }

    fn read_times_to_ask(&self, cue: &ScriptCue) -> usize {
        let Some(written) = cue.given_arguments() else { return 1 };
        match written.parse() {
            Ok(times) if times > 0 => times,
            _ => {
                self.lowering.report.add(cue.malformed("takes the number of times to ask", "*ACTION_CHOICE: 2"));
                1
            }
        }
    }

    fn read_choices<'e>(&mut self, menu: &'e ScriptRegion) -> (Vec<MenuOption>, Vec<ChoiceBody<'e>>) {
        let mut options = Vec::new();
        let mut bodies = Vec::new();
        for choice in menu.choices() {
            let option = self.read_option(&choice);
            bodies.push(ChoiceBody { start: option.target, elements: choice.elements, label_text: choice.label_text });
            options.push(option);
        }

        if options.is_empty() {
            self.lowering.report.add(menu.cue.malformed("has no choices", "*CHOICE: Yes … *END_CHOICE"));
        }
        (options, bodies)
    }

    fn read_option(&mut self, choice: &ScriptChoice) -> MenuOption {
        let condition = choice.when.and_then(|when| self.read_condition(when));
        let label = markup::parse(self.read_label(choice));
        MenuOption { label, condition, target: self.out.new_label(), place: choice.cue.place.clone() }
    }

    fn read_label<'e>(&self, choice: &ScriptChoice<'e>) -> &'e str {
        if choice.label().is_empty() {
            let problem = choice.cue.malformed("has no label, and no text to take one from", "*CHOICE: Say nothing");
            self.lowering.report.add(problem.into_warning());
            return "…";
        }
        choice.label()
    }
}
