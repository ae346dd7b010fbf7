//! A parser for each kind of region.

use super::Script;
use super::lines::{Cue, Word};
use super::regions::Element;
use crate::model::{Expression, Line, Menu, MenuOption, NodeRole, Op, Pace, Staging};
use crate::source::{Code, Place, Problem};

impl Script<'_, '_> {
    pub(super) fn cutscene(&mut self, part: usize, inside: &[Element]) {
        self.out.part = Some(part);
        self.out.place(self.out.flow.parts[part].start);
        self.out.node(self.cutscenes.id(part), NodeRole::Part, self.cutscenes.place(part));
        [Staging::Speaker(None), Staging::Clear].into_iter().for_each(|staging| self.out.add(Op::Stage(staging)));
        self.elements(inside, None);
        self.out.node("", NodeRole::Joint, self.cutscenes.place(part));
        let runs_on = !matches!(inside.last(), Some(Element::Cue(Cue { word: Word::Goto | Word::Stop, .. })));
        if let Some(next) = self.out.flow.parts.get(part + 1).map(|next| next.start).filter(|_| runs_on) {
            self.out.exit([], next);
        }
        self.out.add(Op::End);
    }

    /// `label` is the text that a choice shows, and so does not speak.
    fn elements(&mut self, elements: &[Element], label: Option<&Element>) {
        for element in elements.iter().filter(|element| label.is_none_or(|label| !std::ptr::eq(label, *element))) {
            match element.region(Word::If) {
                Some((cue, inside)) => self.branch(cue, inside, label),
                None => self.element(element),
            }
        }
    }

    pub(super) fn element(&mut self, element: &Element) {
        match element {
            Element::Text { text, place } => {
                self.out.node("", NodeRole::Dialogue, place.clone());
                let (speaker, voice, callback) = Default::default();
                self.out.add(Op::Say(Line {
                    speaker,
                    text: text.clone(),
                    pace: Pace::Confirm,
                    voice,
                    callback,
                    place: place.clone(),
                }));
            }
            Element::Cue(cue) => {
                self.out.node("", NodeRole::Event, cue.place.clone());
                let done = self.cue(cue);
                self.lowering.report.keep(done);
            }
            Element::Foreign { cue, text } => {
                let value = (!cue.arguments.is_empty()).then_some(("value", cue.arguments.as_str()));
                self.out.node("", NodeRole::Event, cue.place.clone());
                self.out.add(Op::Signal {
                    name: cue.name.clone(),
                    params: [("text", text.as_str())].into_iter().chain(value).collect(),
                });
            }
            Element::Region { cue, inside } if cue.word == Word::Menu => self.menu(cue, inside),
            Element::Region { cue, .. } => self.lowering.report.add(misplaced(cue, "directly inside *ACTION_CHOICE")),
        }
    }

    fn condition(&self, cue: &Cue) -> Option<Expression> {
        self.lowering.report.keep(self.scope.condition(&cue.arguments, &cue.place))
    }

    fn branch<'e>(&mut self, mut cue: &'e Cue, mut inside: &'e [Element], label: Option<&Element>) {
        let after = self.out.label();
        while cue.word != Word::Else {
            let next = inside.iter().enumerate().find_map(|(index, element)| match element {
                Element::Cue(next @ Cue { word: Word::ElseIf | Word::Else, .. }) => Some((index, next)),
                _ => None,
            });
            let (then, otherwise) = (self.out.label(), self.out.label());
            self.out.node("", NodeRole::Condition, cue.place.clone());
            self.condition(cue).into_iter().for_each(|condition| self.out.add(Op::If { condition, then }));
            self.out.add(Op::Jump(otherwise));
            self.out.place(then);
            self.elements(&inside[..next.map_or(inside.len(), |next| next.0)], label);
            self.joint(Op::Jump(after), &cue.place);
            self.out.place(otherwise);
            let Some((index, next)) = next else { return self.out.place(after) };
            (cue, inside) = (next, &inside[index + 1..]);
        }
        if !cue.arguments.is_empty() {
            self.lowering.report.add(cue.wrong("takes no condition", &format!("*ELSE_IF: {}", cue.arguments)));
        }
        self.elements(inside, label);
        self.out.place(after);
    }

    /// A step that the writer did not write.
    fn joint(&mut self, op: Op, place: &Place) {
        self.out.node("", NodeRole::Joint, place.clone());
        self.out.add(op);
    }

    fn menu(&mut self, cue: &Cue, inside: &[Element]) {
        let asks = if cue.arguments.is_empty() { Some(1) } else { cue.arguments.parse().ok().filter(|asks| *asks > 0) };
        let asks = self
            .lowering
            .report
            .keep(asks.ok_or_else(|| cue.wrong("takes the number of times to ask", "*ACTION_CHOICE: 2")))
            .unwrap_or(1);
        let (again, after) = (self.out.label(), self.out.label());
        // Whatever stands among the choices comes before the question.
        inside
            .iter()
            .filter(|element| element.region(Word::Choice).is_none())
            .for_each(|element| self.elements(std::slice::from_ref(element), None));
        let choices: Vec<_> = inside
            .iter()
            .filter_map(|element| element.region(Word::Choice))
            .map(|(cue, inside)| self.choice(cue, inside))
            .collect();
        if choices.is_empty() {
            self.lowering.report.add(cue.wrong("has no choices", "*CHOICE: Yes … *END_CHOICE"));
        }
        let (options, bodies): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let targets: Vec<_> = options.iter().map(|option| option.target).collect();
        self.joint(Op::Refill(again), &cue.place);
        self.out.place(again);
        self.out.node("", NodeRole::Dialogue, cue.place.clone());
        self.out.add(Op::Menu(Menu { options, asks, after }));
        self.menus.push(after);
        for (target, (inside, label)) in targets.into_iter().zip(bodies) {
            self.out.place(target);
            self.elements(inside, label);
            self.joint(Op::Jump(if asks > 1 { again } else { after }), &cue.place);
        }
        self.menus.pop();
        self.out.place(after);
        self.joint(Op::Refill(again), &cue.place);
    }

    /// The option, what it plays, and the text in that which is its label.
    fn choice<'e>(
        &mut self,
        cue: &Cue,
        mut inside: &'e [Element],
    ) -> (MenuOption, (&'e [Element], Option<&'e Element>)) {
        let mut condition = None;
        if let [Element::Cue(when @ Cue { word: Word::When, .. }), rest @ ..] = inside {
            (condition, inside) = (self.condition(when), rest);
        }
        let first_text = first_text(inside).filter(|_| cue.arguments.is_empty());
        let label = if let Some(Element::Text { text, .. }) = first_text { text } else { &cue.arguments };
        if label.is_empty() {
            self.lowering
                .report
                .add(cue.wrong("has no label, and no text to take one from", "*CHOICE: Say nothing").into_warning());
        }
        let label = if label.is_empty() { "…".into() } else { label.clone() };
        (MenuOption { label, condition, target: self.out.label(), place: cue.place.clone() }, (inside, first_text))
    }
}

fn first_text(elements: &[Element]) -> Option<&Element> {
    elements.iter().find_map(|element| {
        if let Element::Text { .. } = element { Some(element) } else { first_text(element.region(Word::If)?.1) }
    })
}

pub(super) fn misplaced(cue: &Cue, belongs: &str) -> Problem {
    Problem::error(Code::BadCue, format!("`*{}` cannot stand here", cue.name))
        .at(cue.place.clone())
        .cure(format!("it belongs {belongs}"))
}
