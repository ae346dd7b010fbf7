//! Opening a flow's menus, and taking their options.

use super::run::{AfterOp, FlowRun, FlowWait, OpenMenu};
use crate::model::{FilledText, Menu, Millis, Op, Variables};
use crate::playback::EventKind;
use crate::playback::playable::StepOutcome;
use crate::playback::shared_state::SharedState;
use crate::source::{Code, Problem, limits};
use std::sync::Arc;

impl FlowRun {
    /// Opens a menu, which ends a skip. A menu that has asked before and has nothing left to show is passed.
    pub(super) fn ask(&mut self, menu: &Menu, now: Millis, shared: &mut SharedState) -> Result<AfterOp, Problem> {
        let options = self.options_to_show(menu, &shared.variables)?;
        if options.is_empty() {
            if self.used.contains_key(&self.at) {
                return Ok(AfterOp::Jump(menu.after));
            }
            let problem = self.problem_here("every choice is hidden").cure("give it a choice without a condition");
            return Err(Problem { code: Code::NoChoice, ..problem });
        }

        let labels = self.fill_in_labels(menu, &options, &shared.variables)?;
        shared.skip = None;
        shared.emit(EventKind::Choices(labels.clone()));
        self.waits_for = FlowWait::Choice(OpenMenu { since: now, labels, options });
        Ok(AfterOp::Stay(StepOutcome::Continue))
    }

    /// The labels are shown together, so they share the limit on one text.
    pub fn fill_in_labels(
        &self,
        menu: &Menu,
        options: &[usize],
        variables: &Variables,
    ) -> Result<Vec<Arc<FilledText>>, Problem> {
        let mut labels = Vec::new();
        let mut room = limits::BUILT_TEXT_BYTES;
        for &option in options {
            let filled = menu.options[option].label.fill(variables, room);
            let label = filled.map_err(|failure| self.failure_here(failure))?;
            room = room.saturating_sub(label.plain().len());
            labels.push(Arc::new(label));
        }
        Ok(labels)
    }

    pub(super) fn options_to_show(&self, menu: &Menu, variables: &Variables) -> Result<Vec<usize>, Problem> {
        let mut shown = Vec::new();
        for option in self.options_left(menu) {
            let is_shown = match &menu.options[option].condition {
                Some(condition) => self.holds(condition, variables)?,
                None => true,
            };
            if is_shown {
                shown.push(option);
            }
        }
        Ok(shown)
    }

    /// The labels of the open menu, with no variables filled in.
    pub fn offered_as_written(&self) -> Vec<&str> {
        let Some(open_menu) = self.open_menu() else { return Vec::new() };
        let Some(Op::Menu(menu)) = self.op() else { return Vec::new() };
        open_menu.options.iter().map(|option| menu.options[*option].label.source().written()).collect()
    }

    /// The options that the menu at the present step has left to offer, hidden ones too.
    pub fn options_left(&self, menu: &Menu) -> Vec<usize> {
        let used = self.used.get(&self.at).map(Vec::as_slice).unwrap_or_default();
        if used.len() >= menu.asks {
            return Vec::new();
        }
        (0..menu.options.len()).filter(|option| !used.contains(option)).collect()
    }

    /// Takes the option at `index` among those that are shown.
    pub(in crate::playback) fn choose(
        &mut self,
        index: usize,
        now: Millis,
        shared: &mut SharedState,
    ) -> Result<(), Problem> {
        let menu = self.open_menu().ok_or_else(no_open_menu)?;
        let Some(&option) = menu.options.get(index) else {
            let problem = self.problem_here(format!("there is no option {index}"));
            return Err(problem.cure(format!("the options shown count from 0 to {}", menu.labels.len() - 1)));
        };

        shared.emit(EventKind::Chosen { index, label: menu.labels[index].clone() });
        self.take_option(option, now);
        Ok(())
    }

    /// Takes one of the present menu's options, shown or not, by its index in the `Menu`.
    pub fn take_option(&mut self, option: usize, now: Millis) {
        let Some(Op::Menu(menu)) = self.op() else { return };
        let target = menu.options[option].target;
        if menu.asks > 1 {
            self.used.entry(self.at).or_default().push(option);
        }
        self.prompt = None;
        self.continue_from(target, now);
    }
}

pub(in crate::playback) fn no_open_menu() -> Problem {
    Problem::error(Code::Run, "there is no choice to make just now")
}
