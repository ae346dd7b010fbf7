//! What is wrong, where, and what to do about it. Problems are values: readers collect them and go on.

use super::{Code, Place};
use std::fmt;

/// How many errors one text holds.
const MOST_ERRORS_IN_TEXT: usize = 20;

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

    /// Whether it is a warning that the author has said is meant.
    pub fn is_allowed(&self) -> bool {
        !self.is_error() && self.place.as_ref().is_some_and(|place| place.allowed.has(self.code))
    }

    fn label(&self) -> &'static str {
        if self.is_error() { "error" } else { "warning" }
    }

    fn with_cure(&self) -> String {
        self.cure.as_ref().map_or_else(|| self.message.clone(), |cure| format!("{}; {cure}", self.message))
    }

    /// The problem on one line, for an event or a reply.
    pub fn one_line(&self) -> String {
        match self.place.as_ref().filter(|place| !place.file.text.is_empty()) {
            Some(place) => format!("{place}: {}", self.with_cure()),
            None => self.with_cure(),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        let (line, column) = self.place.as_ref().map(Place::line_and_column).unzip();
        let file = self.place.as_ref().map(|place| place.file.path.to_string_lossy());
        serde_json::json!({
            "severity": self.label(),
            "code": self.code.name(),
            "file": file,
            "line": line,
            "column": column,
            "message": self.with_cure(),
        })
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
        let errors = self.0.iter().filter(|problem| problem.is_error());
        let lines: Vec<_> = errors.take(MOST_ERRORS_IN_TEXT).map(Problem::one_line).collect();
        out.write_str(&lines.join("\n"))
    }
}
