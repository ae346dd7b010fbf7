//! The one interpreter of dialogues, story graphs and cue scripts.

use super::run::{Next, Playable};
use super::shared::Shared;
use super::{EventKind, FlowView, RunView, SpokenLine, Tableau};
use crate::model::{Assignment, Change, Flow, Label, Menu, Millis, Op, Value, Variables, braced_names};
use crate::source::{Code, Problem};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct FlowRun {
    pub flow: Arc<Flow>,
    /// The next step; while a menu or a nested run holds the flow up, the step that does.
    pub at: usize,
    pub tableau: Tableau,
    /// For each menu that asks several times, by its step, the options used so far.
    pub used: BTreeMap<usize, Vec<usize>>,
    /// The last line, which stays on screen under a menu.
    pub prompt: Option<SpokenLine>,
    /// Whether it is a cutscene that its own script started.
    pub(super) is_chapter: bool,
    hold: Hold,
}

#[derive(Clone)]
enum Hold {
    Until(Millis),
    Line(SpokenLine),
    Menu(Offer),
}

/// A menu on screen.
#[derive(Clone)]
pub(crate) struct Offer {
    pub since: Millis,
    pub labels: Vec<String>,
    /// Which of the menu's options each is.
    options: Vec<usize>,
}

impl FlowRun {
    pub(super) fn new(flow: Arc<Flow>, start: Label) -> Self {
        let (tableau, used, prompt, is_chapter) = Default::default();
        Self { at: flow.step_at(start), flow, tableau, used, prompt, is_chapter, hold: Hold::Until(Millis::ZERO) }
    }

    pub fn offer(&self) -> Option<&Offer> {
        if let Hold::Menu(offer) = &self.hold { Some(offer) } else { None }
    }

    /// The labels on offer as they are written, with no variables filled in.
    pub fn offered_as_written(&self) -> Vec<&str> {
        let (Some(offer), Some(Op::Menu(menu))) = (self.offer(), self.op()) else { return Vec::new() };
        offer.options.iter().map(|option| menu.options[*option].label.as_str()).collect()
    }

    pub fn op(&self) -> Option<&Op> {
        self.flow.steps.get(self.at).map(|step| &step.op)
    }

    /// Goes on after a nested run: to a label, or else to the next step.
    pub(super) fn resume(&mut self, now: Millis, label: Option<Label>) {
        self.at = label.map_or(self.at + 1, |label| self.flow.step_at(label));
        self.hold = Hold::Until(now);
    }

    pub(super) fn choose(&mut self, index: usize, now: Millis, shared: &mut Shared) -> Result<(), Problem> {
        let offer = self.offer().ok_or_else(no_menu)?;
        let (Some(&option), Some(label)) = (offer.options.get(index), offer.labels.get(index)) else {
            let problem = self.fault(format!("there is no option {index}"));
            return Err(problem.cure(format!("the options shown count from 0 to {}", offer.labels.len() - 1)));
        };
        shared.emit(EventKind::Chosen { index, label: label.clone() });
        self.take_option(option, now);
        Ok(())
    }

    /// Takes one of the present menu's options, shown or not.
    pub fn take_option(&mut self, option: usize, now: Millis) {
        let Some(Op::Menu(menu)) = self.op() else { return };
        let target = menu.options[option].target;
        if menu.asks > 1 {
            self.used.entry(self.at).or_default().push(option);
        }
        self.prompt = None;
        self.resume(now, Some(target));
    }

    /// The options that a menu has left to offer, hidden ones too.
    pub fn options_left(&self, menu: &Menu) -> Vec<usize> {
        let used = self.used.get(&self.at).map_or(&[][..], Vec::as_slice);
        (0..menu.options.len()).filter(|option| used.len() < menu.asks && !used.contains(option)).collect()
    }

    fn ask(&mut self, menu: &Menu, now: Millis, shared: &mut Shared) -> Result<(), Problem> {
        let mut options = Vec::new();
        for option in self.options_left(menu) {
            let shows = menu.options[option]
                .condition
                .as_ref()
                .map_or(Ok(true), |condition| condition.holds(&shared.variables));
            options.extend(shows.map_err(|words| self.fault(words))?.then_some(option));
        }
        if options.is_empty() && self.used.contains_key(&self.at) {
            self.resume(now, Some(menu.after));
            return Ok(());
        } else if options.is_empty() {
            let problem = self.fault("every choice is hidden").cure("give it a choice without a condition");
            return Err(Problem { code: Code::NoChoice, ..problem });
        }
        let labels: Vec<_> =
            options.iter().map(|option| filled_in(&menu.options[*option].label, &shared.variables)).collect();
        shared.skip = None;
        shared.emit(EventKind::Choices(labels.clone()));
        self.hold = Hold::Menu(Offer { since: now, labels, options });
        Ok(())
    }

    fn fault(&self, words: impl std::fmt::Display) -> Problem {
        let node = self.flow.node_of(self.at);
        Problem::error(Code::Run, format!("{words} at {}", node.name())).at(node.place.clone())
    }

    fn enter_episode(&mut self, part: usize, shared: &mut Shared) {
        // The first episode begins with the starting values, which `--set` may have given.
        if std::mem::replace(&mut shared.in_episode, true) {
            let reset = self.flow.variables.iter().filter(|variable| variable.per_episode);
            reset.for_each(|variable| shared.variables.set(&variable.name, variable.default.clone()));
        }
        shared.emit(EventKind::Episode(self.flow.parts[part].id.clone()));
    }
}

impl Playable for FlowRun {
    fn due(&self) -> Millis {
        match &self.hold {
            Hold::Until(time) => *time,
            Hold::Line(line) => line.until,
            Hold::Menu(_) => Millis::NEVER,
        }
    }

    fn step(&mut self, now: Millis, shared: &mut Shared) -> Result<Next, Problem> {
        let flow = self.flow.clone();
        let Some(step) = flow.steps.get(self.at) else { return Ok(Next::Finish) };
        if flow.nodes[step.node].first_step == self.at {
            shared.pass_node(&flow, step.node)?;
        }
        self.hold = Hold::Until(now);
        let mut jump = None;
        match &step.op {
            Op::Say(line) => {
                let speaker = self.tableau.speaker.map_or(&line.speaker, |actor| &flow.cast.actors()[actor].name);
                let spoken = shared.say(line, speaker, filled_in(&line.text, &shared.variables), now);
                self.tableau.bring_speaker_forward(shared.now);
                (self.prompt, self.hold) = (Some(spoken.clone()), Hold::Line(spoken));
            }
            Op::Menu(menu) => return self.ask(menu, now, shared).map(|()| Next::Stay),
            Op::Refill(menu) => drop(self.used.remove(&flow.step_at(*menu))),
            Op::Jump(label) => jump = Some(*label),
            Op::If { condition, then } => {
                jump = condition.holds(&shared.variables).map_err(|words| self.fault(words))?.then_some(*then)
            }
            Op::Roll(outputs) => {
                jump = shared.dice.pick(outputs.iter().map(|output| output.0)).map(|picked| outputs[picked].1)
            }
            Op::Assign(assignments) => {
                let values = assigned(assignments, &shared.variables).map_err(|words| self.fault(words))?;
                values.into_iter().for_each(|(name, value)| shared.set(name, value));
            }
            Op::Stage(staging) => self.tableau.stage(staging, shared.now),
            Op::Play(sound) => shared.play(sound.clone()),
            Op::StopMusic => shared.stop_music(Millis(600.0)),
            Op::Effect(effect, length) => shared.effect(*effect, *length),
            Op::Signal { name, params } => {
                shared.emit(EventKind::Signal { name: name.clone(), params: params.clone() })
            }
            Op::Call(function) => shared.emit(EventKind::Call(function.clone())),
            Op::Wait(length) => self.hold = Hold::Until(now + *length),
            Op::Start(id) => {
                self.prompt = None;
                let entry =
                    shared.library.find(id).map_err(|problem| problem.at(flow.node_of(self.at).place.clone()))?;
                return Ok(Next::Start { entry: entry.clone(), is_chapter: false });
            }
            Op::Chapter(part) => {
                return Ok(Next::Start {
                    entry: shared.library.find(&flow.parts[*part].id)?.clone(),
                    is_chapter: true,
                });
            }
            Op::Leave { script, .. } if self.is_chapter => return Ok(Next::Leave(*script)),
            Op::Leave { alone, .. } => jump = Some(*alone),
            Op::Episode(part) => self.enter_episode(*part, shared),
            Op::End => return Ok(Next::Finish),
        }
        self.at = jump.map_or(self.at + 1, |label| flow.step_at(label));
        Ok(Next::Stay)
    }

    fn lines(&self) -> Vec<&SpokenLine> {
        if let Hold::Line(line) = &self.hold { vec![line] } else { Vec::new() }
    }

    fn confirm(&mut self, now: Millis) {
        self.hold = Hold::Until(now);
    }

    fn can_skip(&self, _gesture: bool) -> bool {
        self.offer().is_none()
    }

    fn view(&self, _now: Millis) -> RunView<'_> {
        RunView::Flow(FlowView { flow: &self.flow, at: self.at, tableau: &self.tableau })
    }
}

pub(super) fn no_menu() -> Problem {
    Problem::error(Code::Run, "there is no choice to make just now")
}

/// Each assignment's variable and new value, in order.
fn assigned<'a>(assignments: &'a [Assignment], before: &Variables) -> Result<Vec<(&'a str, Value)>, String> {
    let mut latest = BTreeMap::<&str, Value>::new();
    let assign = |Assignment { variable, change }: &'a Assignment| {
        let present = latest
            .get(variable.as_str())
            .or(before.get(variable))
            .ok_or_else(|| format!("`{variable}` has no value"))?;
        let value = match change {
            Change::Set(expression) => expression.evaluate(before)?,
            Change::By(operator, expression) => operator.apply(present, &expression.evaluate(before)?)?,
            Change::Toggle => Value::Bool(*present == Value::Bool(false)),
        };
        latest.insert(variable, value.clone());
        Ok((variable.as_str(), value))
    };
    assignments.iter().map(assign).collect()
}

/// `{gold}` shows a variable; other braces stay text.
fn filled_in(text: &str, variables: &Variables) -> String {
    let (mut filled, mut copied) = (String::new(), 0);
    for (span, name) in braced_names(text) {
        if let Some(value) = variables.get(name) {
            filled.extend([&text[copied..span.start], &value.to_string()]);
            copied = span.end;
        }
    }
    filled + &text[copied..]
}
