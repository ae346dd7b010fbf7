//! Everything that has been loaded, by id.

use super::{Document, Entry, Mention, Millis, Uses};
use crate::source::{Code, Problem, names};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The documents that have been loaded, with an index of their entries.
#[derive(Clone, Default)]
pub(crate) struct Library {
    documents: Vec<Document>,
    /// The last entry that has each id.
    by_id: HashMap<String, Arc<Entry>>,
    /// For each id that is used more than once, an error at each later use.
    repeated_ids: HashMap<String, Vec<Problem>>,
    /// How long each voice file is, because a line lasts at least as long as its voice.
    pub voice_lengths: HashMap<Arc<Path>, Millis>,
}

impl Library {
    pub fn new(documents: Vec<Document>) -> Self {
        let mut library = Self::default();
        for entry in documents.iter().flat_map(|document| &document.entries) {
            if !entry.id.is_empty() {
                library.add_to_index(entry);
            }
        }
        library.documents = documents;
        library
    }

    fn add_to_index(&mut self, entry: &Arc<Entry>) {
        let Some(earlier) = self.by_id.insert(entry.id.clone(), entry.clone()) else { return };

        // A script's cutscene may take the file's own name, and then the id means the cutscene.
        if Arc::ptr_eq(&earlier.uses, &entry.uses) {
            return;
        }

        let message = format!("the id `{}` is used twice: at {}, and here", entry.id, earlier.place);
        let problem = Problem::error(Code::RepeatedId, message).at(entry.place.clone()).cure("rename one of them");
        self.repeated_ids.entry(entry.id.clone()).or_default().push(problem);
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// The path of every document, and of all that they name.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.documents.iter().flat_map(Document::paths)
    }

    /// Every entry, in the order of the files.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> + Clone {
        self.documents.iter().flat_map(|document| &document.entries)
    }

    /// The entry with exactly this id.
    pub fn get(&self, id: &str) -> Option<&Arc<Entry>> {
        self.by_id.get(id)
    }

    /// The entry with this id, however its letters are composed. The error suggests other ids.
    pub fn find(&self, id: &str) -> Result<&Arc<Entry>, Problem> {
        self.get(&names::composed(id)).ok_or_else(|| self.unknown_id(id, &names::Hints::default()))
    }

    fn unknown_id(&self, id: &str, hints: &names::Hints) -> Problem {
        let known_ids = self.entries().map(|entry| entry.id.as_str());
        let nearest = hints.give(|| names::nearest(id, known_ids.clone()));
        let suggestion = nearest.map(|nearest| format!("did you mean `{nearest}`? ")).unwrap_or_default();

        let problem = Problem::error(Code::UnknownId, format!("nothing that is loaded has the id `{id}`"));
        problem.cure(suggestion + &names::listed(known_ids))
    }

    /// The entry with this id, or the first entry if no id is given.
    pub fn find_or_first(&self, id: Option<&str>) -> Result<&Arc<Entry>, Problem> {
        match id {
            Some(id) => self.find(id),
            None => self.entries().next().ok_or_else(|| self.nothing_to_play()),
        }
    }

    fn nothing_to_play(&self) -> Problem {
        let subject = match self.documents.first() {
            Some(first) => format!("`{}`", first.path.display()),
            None => "the library".into(),
        };
        Problem::error(Code::NothingToPlay, format!("{subject} has nothing to play")).cure("add a cutscene to it")
    }

    /// An entry, and then all that it can start, directly or through others.
    pub fn reachable_from<'a>(&'a self, entry: &'a Arc<Entry>) -> Vec<&'a Arc<Entry>> {
        let mut reached = vec![entry];
        let mut seen = HashSet::from([Arc::as_ptr(entry)]);
        let mut next = 0;

        while let Some(&entry) = reached.get(next) {
            let started = entry.uses.starts.iter().filter_map(|start| self.get(&start.name));
            reached.extend(started.filter(|started| seen.insert(Arc::as_ptr(started))));
            next += 1;
        }
        reached
    }

    /// What is wrong in the text of these entries and of their files.
    pub fn problems(&self, entries: &[&Arc<Entry>]) -> Vec<Problem> {
        let hints = names::Hints::default();
        let mut problems = Vec::new();

        for uses in Uses::of(entries) {
            problems.extend_from_slice(&uses.problems);
            for Mention { name: id, place } in &uses.starts {
                if self.get(id).is_none() {
                    problems.push(self.unknown_id(id, &hints).at(place.clone()));
                }
            }
        }

        for entry in entries {
            if let Some(repeats) = self.repeated_ids.get(&entry.id) {
                problems.extend_from_slice(repeats);
            }
        }
        problems
    }
}
