//! Collecting problems.

use super::{Problem, Problems};
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;

/// The problems that some work has met so far.
#[derive(Default)]
pub(crate) struct Report(RefCell<Vec<Problem>>);

impl Report {
    pub fn add(&self, problem: Problem) {
        self.0.borrow_mut().push(problem);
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

    pub fn has_errors(&self) -> bool {
        self.0.borrow().iter().any(Problem::is_error)
    }

    /// The problems so far, each once, in the order of the files' text.
    pub fn take(&self) -> Vec<Problem> {
        let mut problems = self.0.take();
        let mut seen = HashSet::new();
        problems.retain(|problem| seen.insert((position(problem), problem.message.clone())));
        problems.sort_by_cached_key(position);
        problems
    }

    /// Gives the warnings, or fails with every problem if one is an error.
    pub fn finish(&self) -> Result<Vec<Problem>, Problems> {
        let problems = self.take();
        if problems.iter().any(Problem::is_error) { Err(Problems(problems)) } else { Ok(problems) }
    }
}

/// The file of a problem, and the byte at which it begins.
fn position(problem: &Problem) -> Option<(PathBuf, usize)> {
    problem.place.as_ref().map(|place| (place.file.path.clone(), place.span().start))
}
