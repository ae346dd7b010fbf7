//! Collecting problems.

use super::{Problem, Problems, Sorting, limits};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::path::Path;

/// How many problems may pile up before they are cut down to those that are kept.
const MOST_PILED_UP: usize = 8 * Report::MOST_KEPT;

/// The problems that some work has met so far. Of very many, it keeps the first errors and the first warnings.
#[derive(Default)]
pub(crate) struct Report {
    problems: RefCell<Vec<Problem>>,
    /// How many errors have ever been added, with those that have been taken or dropped since.
    error_count: Cell<usize>,
}

impl Report {
    /// How many errors are kept, and how many warnings. The one beyond those that are listed shows that there are more.
    const MOST_KEPT: usize = limits::FINDINGS + 1;

    /// Every warning passes through here on its way to being told, so this is where `"allow"` takes effect.
    pub fn add(&self, problem: Problem) {
        if problem.is_allowed() {
            return;
        }

        self.error_count.set(self.error_count.get() + usize::from(problem.is_error()));
        let mut problems = self.problems.borrow_mut();
        problems.push(problem);
        if problems.len() > MOST_PILED_UP {
            keep_first(&mut problems);
        }
    }

    pub fn extend(&self, problems: impl IntoIterator<Item = Problem>) {
        // One at a time, since making the next may add to this report too.
        for problem in problems {
            self.add(problem);
        }
    }

    /// Gives a result's value, or else adds its problem.
    pub fn keep<T>(&self, result: Result<T, Problem>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.add(problem);
                None
            }
        }
    }

    /// Whether there have been so many errors that reading on would only cost time and memory.
    pub fn has_too_many_errors(&self) -> bool {
        self.error_count.get() > limits::ERRORS_IN_A_FILE
    }

    pub fn has_errors(&self) -> bool {
        self.problems.borrow().iter().any(Problem::is_error)
    }

    /// The problems so far, each once, in the order of the files' text.
    pub fn take(&self) -> Vec<Problem> {
        let mut problems = self.problems.take();
        keep_first(&mut problems);
        problems
    }

    /// Gives the warnings, or fails with every problem if one is an error.
    pub fn finish(&self) -> Result<Vec<Problem>, Problems> {
        let problems = self.take();
        if problems.iter().any(Problem::is_error) { Err(Problems(problems)) } else { Ok(problems) }
    }
}

/// Puts problems in the order of the files' text, and drops the repeats and those beyond `MOST_KEPT`.
fn keep_first(problems: &mut Vec<Problem>) {
    problems.order_by(|one, other| position(one).cmp(&position(other)));

    let mut seen = HashSet::new();
    let mut errors = 0;
    let mut warnings = 0;
    let mut kept = Vec::new();
    for problem in problems.iter() {
        let count = if problem.is_error() { &mut errors } else { &mut warnings };
        if *count < Report::MOST_KEPT && seen.insert((position(problem), &problem.message, problem.is_error())) {
            *count += 1;
            kept.push(problem.clone());
        }
    }
    *problems = kept;
}

/// The file of a problem, and the byte at which it begins.
fn position(problem: &Problem) -> Option<(&Path, usize)> {
    problem.place.as_ref().map(|place| (place.file.path.as_path(), place.span().start))
}
