//! The ways out of a cutscene that can be taken, and the words that a diagram writes on each.

use super::cue::ScriptCue;
use super::cue_words::CueWord;
use super::element::{ScriptElement, ScriptRegion};
use crate::format::expression::Scope;
use crate::format::markup;
use crate::model::Variables;
use std::collections::HashMap;

const MOST_LETTERS_OF_A_BRANCH: usize = 100;
/// Only so many of the innermost branches are named on a way out.
const MOST_BRANCHES_NAMED: usize = 4;

/// The ways out of one cutscene. The words of each name the options and conditions that lead to it.
#[derive(Default)]
pub(super) struct CutsceneExits {
    /// A `*GOTO` that nothing leads to is not among them.
    gotos: HashMap<*const ScriptCue, String>,
    /// The way on to the next cutscene, if this one can play to its end.
    pub running_on: Option<String>,
}

impl CutsceneExits {
    pub fn find(elements: &[ScriptElement], scope: &Scope) -> Self {
        let mut finder = ExitFinder { scope, open_branches: Vec::new(), gotos: HashMap::new() };
        let running_on = finder.follow(elements).running_on;
        Self { gotos: finder.gotos, running_on }
    }

    pub fn take_words_of(&mut self, goto: &ScriptCue) -> Option<String> {
        self.gotos.remove(&std::ptr::from_ref(goto))
    }
}

/// Where playing some elements may lead.
#[derive(Default)]
struct Outcomes {
    /// The words of the way to their end, if there is one. They are empty where every way leads there.
    running_on: Option<String>,
    /// Whether a `*GOTO` or a `*STOP` may be reached.
    may_leave: bool,
    /// Whether a `*BREAK` of the menu around them may be reached.
    may_break: bool,
}

impl Outcomes {
    /// The outcomes of a region that plays one of these branches.
    fn of_any(branches: &[Self]) -> Self {
        let may_leave = branches.iter().any(|branch| branch.may_leave);
        let may_break = branches.iter().any(|branch| branch.may_break);

        let ways_on: Vec<_> = branches.iter().filter_map(|branch| branch.running_on.as_deref()).collect();
        let words = if may_leave || may_break { ways_on.join(" / ") } else { String::new() };
        Self { running_on: (!ways_on.is_empty()).then_some(words), may_leave, may_break }
    }
}

/// Follows every branch of a cutscene once.
struct ExitFinder<'a> {
    scope: &'a Scope,
    /// The words of the branches around the element in hand, with the innermost last.
    open_branches: Vec<String>,
    gotos: HashMap<*const ScriptCue, String>,
}

impl ExitFinder<'_> {
    fn follow(&mut self, elements: &[ScriptElement]) -> Outcomes {
        let mut outcomes = Outcomes::default();
        // These tell which branches run on, of the last region where not all do.
        let mut words = String::new();

        for element in elements {
            let next = match element {
                ScriptElement::Cue(cue) if cue.word == CueWord::Goto => self.follow_goto(cue, &words),
                ScriptElement::Cue(cue) if cue.word == CueWord::Stop => {
                    Outcomes { may_leave: true, ..Outcomes::default() }
                }
                ScriptElement::Cue(cue) if cue.word == CueWord::Break => {
                    Outcomes { may_break: true, ..Outcomes::default() }
                }
                ScriptElement::Region(region) if region.cue.word == CueWord::If => self.follow_if(region),
                ScriptElement::Region(region) if region.cue.word == CueWord::Menu => self.follow_menu(region),
                _ => continue,
            };
            outcomes.may_leave |= next.may_leave;
            outcomes.may_break |= next.may_break;

            let Some(next_words) = next.running_on else { return outcomes };
            if !next_words.is_empty() {
                words = next_words;
            }
        }
        Outcomes { running_on: Some(words), ..outcomes }
    }

    fn follow_goto(&mut self, goto: &ScriptCue, words: &str) -> Outcomes {
        let first_named = self.open_branches.len().saturating_sub(MOST_BRANCHES_NAMED);
        let branches = self.open_branches[first_named..].iter().map(String::as_str);
        self.gotos.insert(goto, joined(branches.chain([words])));
        Outcomes { may_leave: true, ..Outcomes::default() }
    }

    fn follow_branch(&mut self, words: &str, elements: &[ScriptElement]) -> Outcomes {
        self.open_branches.push(words.chars().take(MOST_LETTERS_OF_A_BRANCH).collect());
        let mut outcomes = self.follow(elements);
        self.open_branches.pop();

        outcomes.running_on = outcomes.running_on.map(|inner_words| joined([words, &inner_words]));
        outcomes
    }

    fn follow_if(&mut self, region: &ScriptRegion) -> Outcomes {
        let mut branches = Vec::new();
        let mut else_elements: &[ScriptElement] = &[];

        for branch in region.branches() {
            if branch.cue.word == CueWord::Else {
                else_elements = branch.inside;
                break;
            }

            let constant = self.constant_value(branch.cue);
            if constant != Some(false) {
                branches.push(self.follow_branch(&branch.cue.arguments, branch.inside));
            }
            if constant == Some(true) {
                return Outcomes::of_any(&branches);
            }
        }

        branches.push(self.follow_branch("otherwise", else_elements));
        Outcomes::of_any(&branches)
    }

    fn follow_menu(&mut self, menu: &ScriptRegion) -> Outcomes {
        // `follow` passes over the choices, and whatever stands among them comes before the question.
        let before = self.follow(&menu.inside);
        if before.running_on.is_none() {
            return before;
        }

        let mut options = Vec::new();
        let mut returning_count = 0;
        let mut has_sure_way_out = false;
        for choice in menu.choices() {
            let is_shown = choice.when.map_or(Some(true), |when| self.constant_value(when));
            if is_shown == Some(false) {
                continue;
            }

            let label = markup::parse(choice.label()).plain();
            let words = joined([label.as_str(), choice.when.map_or("", |when| &when.arguments)]);
            let outcomes = self.follow_branch(&words, choice.elements);
            returning_count += usize::from(outcomes.running_on.is_some());
            has_sure_way_out |= outcomes.running_on.is_none() && is_shown == Some(true);
            options.push((words, outcomes));
        }

        // A menu that asks again ends only by a `*BREAK`, if it runs out of options that come back to it.
        let can_run_out = returning_count >= menu.cue.arguments.parse().unwrap_or(1) || !has_sure_way_out;
        let past_the_menu = |(words, outcomes): (String, Outcomes)| Outcomes {
            running_on: if outcomes.may_break { Some(words) } else { outcomes.running_on.filter(|_| can_run_out) },
            may_leave: outcomes.may_leave,
            may_break: false,
        };
        let asked = Outcomes::of_any(&options.into_iter().map(past_the_menu).collect::<Vec<_>>());
        Outcomes { may_leave: before.may_leave || asked.may_leave, may_break: before.may_break, ..asked }
    }

    /// The value of a cue's condition, if no variable can change it.
    fn constant_value(&self, cue: &ScriptCue) -> Option<bool> {
        let condition = self.scope.condition(&cue.arguments, &cue.place).ok()?;
        condition.holds(&Variables::default()).ok()
    }
}

fn joined<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" · ")
}
