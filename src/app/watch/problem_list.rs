//! Problems that stand for a while, and are worked out again and again.

use crate::app::terminal;
use crate::source::{Problem, files};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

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

    /// The files at fault and their folders, where what they lack will turn up, such as a module that one requires.
    pub fn paths_to_follow(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().filter_map(blamed_file).flat_map(|faulty| [faulty.into(), files::folder_of(faulty).into()])
    }

    pub fn replace(&mut self, problems: Vec<Problem>) {
        let told: HashSet<_> = self.0.iter().map(|problem| &problem.message).collect();
        terminal::tell_all(problems.iter().filter(|problem| !told.contains(&problem.message)));
        self.0 = problems;
    }
}

pub(super) fn blamed_file(problem: &Problem) -> Option<&Path> {
    Some(&problem.place.as_ref()?.file.path)
}
