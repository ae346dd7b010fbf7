//! What is wrong, where, and what to do about it. Problems are values: readers collect them and go on.

use super::{Code, Place};
use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub cure: Option<String>,
    pub place: Option<Place>,
}

impl Problem {
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), cure: None, place: None }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::error(code, message).into_warning()
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn cure(self, cure: impl Into<String>) -> Self {
        Self { cure: Some(cure.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    fn label(&self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }

    fn with_cure(&self) -> String {
        self.cure.as_ref().map_or_else(|| self.message.clone(), |cure| format!("{}; {cure}", self.message))
    }

    /// On one line, for an event or a reply.
    pub fn one_line(&self) -> String {
        match self.place.as_ref().filter(|place| !place.file.text.is_empty()) {
            Some(place) => format!("{place}: {}", self.with_cure()),
            None => self.with_cure(),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        let (line, column) = self.place.as_ref().map(Place::line_and_column).unzip();
        let file = self.place.as_ref().map(|place| place.file.path.to_string_lossy());
        serde_json::json!({ "severity": self.label(), "code": self.code.name(), "file": file, "line": line, "column": column, "message": self.with_cure() })
    }
}

/// One or more problems that stop what was asked for.
#[derive(Clone, Debug)]
pub(crate) struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let errors: Vec<_> =
            self.0.iter().filter(|problem| problem.is_error()).take(20).map(Problem::one_line).collect();
        out.write_str(&errors.join("\n"))
    }
}

/// Collects problems.
#[derive(Default)]
pub(crate) struct Report(RefCell<Vec<Problem>>);

impl Report {
    pub fn add(&self, problem: Problem) {
        self.0.borrow_mut().push(problem);
    }

    pub fn extend(&self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.add(problem));
    }

    /// The value, or nothing and a problem more.
    pub fn keep<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.0.borrow().iter().any(Problem::is_error)
    }

    /// The problems so far, each once, in the order of the files' text.
    pub fn take(&self) -> Vec<Problem> {
        let spot =
            |problem: &Problem| problem.place.as_ref().map(|place| (place.file.path.clone(), place.span().start));
        let (mut problems, mut seen) = (self.0.take(), HashSet::new());
        problems.retain(|problem| seen.insert((spot(problem), problem.message.clone())));
        problems.sort_by_cached_key(spot);
        problems
    }

    /// The warnings, or everything if there is an error.
    pub fn finish(&self) -> Result<Vec<Problem>, Problems> {
        let problems = self.take();
        if problems.iter().any(Problem::is_error) { Err(Problems(problems)) } else { Ok(problems) }
    }
}
