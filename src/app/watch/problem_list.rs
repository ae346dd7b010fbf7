//! Problems that stand for a while, and are worked out again and again.

use crate::app::terminal;
use crate::source::Problem;
use std::collections::HashSet;

/// The terminal is told of each problem only when it first joins the list.
#[derive(Default)]
pub(super) struct ProblemList(Vec<Problem>);

impl ProblemList {
    pub fn all(&self) -> &[Problem] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replace(&mut self, problems: Vec<Problem>) {
        let told: HashSet<_> = self.0.iter().map(|problem| &problem.message).collect();
        terminal::tell_all(problems.iter().filter(|problem| !told.contains(&problem.message)));
        self.0 = problems;
    }
}
