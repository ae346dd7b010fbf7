//! Everything that has been loaded, by id.

use super::{Document, Entry, Mention, Millis, Uses};
use crate::source::{Code, Problem, Report, names};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The documents that have been loaded, with an index of their entries.
#[derive(Clone, Default)]
pub(crate) struct Library {
    documents: Vec<Document>,
    /// The indices of the documents that are theme files.
    themes: Vec<usize>,
    /// The last entry that has each id.
    by_id: HashMap<String, Arc<Entry>>,
    /// For each id that is used more than once, an error at each later use.
    repeated_ids: HashMap<String, Vec<Problem>>,
    /// How long each voice file is, because a line lasts at least as long as its voice.
    pub voice_lengths: HashMap<Arc<Path>, Millis>,
    /// The voices that were found whole as they were loaded. A start does not look at them again.
    pub whole_voices: HashSet<Arc<Path>>,
    /// The files of content that were to be loaded with the others, but could not be.
    pub broken_files: Vec<PathBuf>,
}

impl Library {
    pub fn new(documents: Vec<Document>) -> Self {
        let mut library = Self::default();
        library.extend(documents);
        library
    }

    pub fn extend(&mut self, documents: Vec<Document>) {
        for entry in documents.iter().flat_map(|document| &document.entries) {
            if !entry.id.is_empty() {
                self.add_to_index(entry);
            }
        }
        for document in documents {
            if document.offered_theme().is_some() {
                self.themes.push(self.documents.len());
            }
            self.documents.push(document);
        }
    }

    /// Leaves the library without documents, and gives them.
    pub fn take_documents(&mut self) -> Vec<Document> {
        self.by_id.clear();
        self.repeated_ids.clear();
        self.themes.clear();
        std::mem::take(&mut self.documents)
    }

    /// The documents that are theme files.
    pub fn themes(&self) -> impl Iterator<Item = &Document> {
        self.themes.iter().map(|index| &self.documents[*index])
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
        if let Some(theme) = self.themes().next().filter(|_| self.themes.len() == self.documents.len()) {
            let message = format!("`{}` is a theme, which plays nothing by itself", theme.path.display());
            return Problem::error(Code::NothingToPlay, message).cure("name a file of content too, or their folder");
        }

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
        let mut followed_uses = HashSet::new();
        let mut next = 0;

        while let Some(&entry) = reached.get(next) {
            if followed_uses.insert(Arc::as_ptr(&entry.uses)) {
                let started = entry.uses.starts.iter().filter_map(|start| self.get(&start.name));
                reached.extend(started.filter(|started| seen.insert(Arc::as_ptr(started))));
            }
            next += 1;
        }
        reached
    }

    /// The `targets`, and all the entries that can start one of them, directly or through others.
    pub fn entries_reaching<'a>(&'a self, targets: impl IntoIterator<Item = &'a Arc<Entry>>) -> EntrySet {
        // The cutscenes of a script share their `Uses`, so what one of them starts, all do.
        let mut entries_by_uses = HashMap::<_, Vec<_>>::new();
        let mut starters_by_entry = HashMap::<_, Vec<_>>::new();
        for entry in self.entries().filter(|entry| !entry.uses.starts.is_empty()) {
            let uses = Arc::as_ptr(&entry.uses);
            if !entries_by_uses.contains_key(&uses) {
                for started in entry.uses.starts.iter().filter_map(|start| self.get(&start.name)) {
                    starters_by_entry.entry(Arc::as_ptr(started)).or_default().push(uses);
                }
            }
            entries_by_uses.entry(uses).or_default().push(entry);
        }

        let mut reaching = HashSet::new();
        let mut pending = Vec::from_iter(targets);
        while let Some(entry) = pending.pop() {
            reaching.insert(Arc::as_ptr(entry));
            for uses in starters_by_entry.remove(&Arc::as_ptr(entry)).unwrap_or_default() {
                pending.extend(entries_by_uses.remove(&uses).unwrap_or_default());
            }
        }
        EntrySet(reaching)
    }

    /// The entries that cannot run, because `problems` has an error for them or for one that they can start.
    pub fn broken_entries(&self) -> EntrySet {
        let mut verdicts = HashMap::new();
        let mut has_errors = |uses: &Uses| {
            *verdicts.entry(std::ptr::from_ref(uses)).or_insert_with(|| {
                uses.problems.iter().any(Problem::is_error)
                    || uses.starts.iter().any(|start| self.get(&start.name).is_none())
            })
        };

        self.entries_reaching(self.entries().filter(|entry| {
            let mut all_uses = entry.context.all_uses().chain([&*entry.uses]);
            self.repeated_ids.contains_key(&entry.id) || all_uses.any(&mut has_errors)
        }))
    }

    /// What is wrong in the text of these entries and of their files.
    pub fn problems(&self, entries: &[&Arc<Entry>]) -> Vec<Problem> {
        let hints = names::Hints::default();
        let report = Report::default();

        for uses in Uses::of(entries) {
            report.extend(uses.problems.iter().cloned());
            for Mention { name: id, place } in &uses.starts {
                if self.get(id).is_none() {
                    report.add(self.unknown_id(id, &hints).at(place.clone()));
                }
            }
        }

        let mut seen_ids = HashSet::new();
        for entry in entries {
            if let Some(repeats) = self.repeated_ids.get(&entry.id)
                && seen_ids.insert(&entry.id)
            {
                report.extend(repeats.iter().cloned());
            }
        }
        report.take()
    }
}

/// Some of a library's entries.
pub(crate) struct EntrySet(HashSet<*const Entry>);

impl EntrySet {
    pub fn contains(&self, entry: &Arc<Entry>) -> bool {
        self.0.contains(&Arc::as_ptr(entry))
    }
}
