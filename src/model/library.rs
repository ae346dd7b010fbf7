//! Everything that has been loaded, by id.

use super::{Action, Flow, Label, Line, MenuOption, Millis, Op, Scene, Shot, Theme};
use crate::source::{Asset, AssetKind, Code, Place, Problem, names};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EntryKind {
    Cutscene,
    Dialogue,
    Story,
    Script,
    Actions,
    Arc,
}

impl EntryKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cutscene => "cutscene",
            Self::Dialogue => "dialogue",
            Self::Story => "story",
            Self::Script => "script",
            Self::Actions => "actions",
            Self::Arc => "arc",
        }
    }
}

#[derive(Clone)]
pub(crate) enum Body {
    Shot(Arc<Shot>),
    /// And where in it to begin.
    Flow(Arc<Flow>, Label),
    Scene(Arc<Scene>),
}

impl Body {
    pub fn lines(&self) -> Vec<&Line> {
        match self {
            Self::Shot(shot) => shot.lines.iter().collect(),
            Self::Scene(scene) => scene
                .actions()
                .into_iter()
                .filter_map(|action| if let Action::Say { line, .. } = action { Some(&**line) } else { None })
                .collect(),
            Self::Flow(flow, _) => flow
                .steps
                .iter()
                .filter_map(|step| if let Op::Say(line) = &step.op { Some(line) } else { None })
                .collect(),
        }
    }

    /// Of all its menus.
    pub fn options(&self) -> impl Iterator<Item = &MenuOption> {
        let flow = if let Self::Flow(flow, _) = self { Some(flow) } else { None };
        flow.into_iter().flat_map(|flow| flow.menus()).flat_map(|menu| &menu.options)
    }
}

/// One thing that can be started.
pub(crate) struct Entry {
    pub id: String,
    pub kind: EntryKind,
    pub place: Place,
    pub body: Body,
    pub context: Arc<FileContext>,
    pub uses: Arc<Uses>,
}

impl Entry {
    /// The index of one of a story's episodes.
    pub fn episode(&self, id: &str) -> Result<usize, Problem> {
        let parts = if let Body::Flow(flow, _) = &self.body { &flow.parts[..] } else { &[] };
        parts.iter().position(|part| part.id == id).ok_or_else(|| {
            let cure = names::suggest(id, parts.iter().map(|part| part.id.as_str()));
            Problem::error(Code::UnknownId, format!("`{}` has no episode `{id}`", self.id)).cure(cure)
        })
    }
}

/// What an entry needs, and what was found wrong in reading it.
#[derive(Default)]
pub(crate) struct Uses {
    pub assets: Vec<Asset>,
    /// Lua functions.
    pub callbacks: Vec<(String, Place)>,
    /// The ids of other entries.
    pub starts: Vec<(String, Place)>,
    pub problems: Vec<Problem>,
    /// Told only by `check` and `--watch`.
    pub advice: Vec<Problem>,
}

/// What the entries of one file share.
pub(crate) struct FileContext {
    pub theme: Theme,
    pub script: Option<Asset>,
    /// Where asset paths start.
    pub roots: Vec<PathBuf>,
    /// Files that would be used if they were there, and folders where a missing asset may turn up.
    pub awaited_paths: Vec<PathBuf>,
    /// Of the file as a whole.
    pub uses: Uses,
}

/// One file's worth of content.
#[derive(Clone)]
pub(crate) struct Document {
    pub path: PathBuf,
    pub context: Arc<FileContext>,
    pub entries: Vec<Arc<Entry>>,
}

impl Document {
    pub fn assets(&self) -> impl Iterator<Item = &Asset> {
        Uses::of(&self.entries.iter().collect::<Vec<_>>())
            .into_iter()
            .flat_map(|uses| &uses.assets)
            .chain(&self.context.script)
    }

    /// The other text files that it was read from: a cast, a script, what it includes.
    pub fn parts(&self) -> impl Iterator<Item = &Path> {
        self.assets().filter(|asset| asset.kind == AssetKind::Text).filter_map(|asset| asset.file.as_deref())
    }

    /// Every path at which a change could change it.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let found = self.assets().filter_map(|asset| asset.file.as_deref()).map(PathBuf::from);
        found.chain([self.path.clone()]).chain(self.context.awaited_paths.iter().cloned())
    }
}

#[derive(Clone, Default)]
pub(crate) struct Library {
    documents: Vec<Document>,
    by_id: HashMap<String, Arc<Entry>>,
    /// For each id that is used more than once, the later uses.
    clashes: HashMap<String, Vec<Problem>>,
    /// A line lasts at least as long as its voice.
    pub voice_lengths: HashMap<Arc<Path>, Millis>,
}

impl Library {
    pub fn new(documents: Vec<Document>) -> Self {
        let mut library = Self::default();
        for entry in documents.iter().flat_map(|document| &document.entries).filter(|entry| !entry.id.is_empty()) {
            // A script's cutscene may take the file's own name, and then the id means the cutscene.
            let is_another = |earlier: &Arc<Entry>| !Arc::ptr_eq(&earlier.uses, &entry.uses);
            if let Some(earlier) = library.by_id.insert(entry.id.clone(), entry.clone()).filter(is_another) {
                let message = format!("the id `{}` is used twice: at {}, and here", entry.id, earlier.place);
                let problem =
                    Problem::error(Code::RepeatedId, message).at(entry.place.clone()).cure("rename one of them");
                library.clashes.entry(entry.id.clone()).or_default().push(problem);
            }
        }
        Self { documents, ..library }
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> + Clone {
        self.documents.iter().flat_map(|document| &document.entries)
    }

    pub fn get(&self, id: &str) -> Option<&Arc<Entry>> {
        self.by_id.get(id)
    }

    pub fn find(&self, id: &str) -> Result<&Arc<Entry>, Problem> {
        self.get(&names::composed(id)).ok_or_else(|| self.unknown(id, &names::Hints::default()))
    }

    fn unknown(&self, id: &str, hints: &names::Hints) -> Problem {
        let ids = self.entries().map(|entry| entry.id.as_str());
        let near = hints.give(|| names::nearest(id, ids.clone())).map(|near| format!("did you mean `{near}`? "));
        Problem::error(Code::UnknownId, format!("nothing that is loaded has the id `{id}`"))
            .cure(near.unwrap_or_default() + &names::listed(ids))
    }

    /// The entry with this id, or else the first.
    pub fn find_or_first(&self, id: Option<&str>) -> Result<&Arc<Entry>, Problem> {
        if let Some(id) = id {
            return self.find(id);
        }
        self.entries().next().ok_or_else(|| {
            let file =
                self.documents.first().map_or("the library".into(), |first| format!("`{}`", first.path.display()));
            Problem::error(Code::NothingToPlay, format!("{file} has nothing to play")).cure("add a cutscene to it")
        })
    }

    /// An entry, and all that it can start.
    pub fn reachable_from<'a>(&'a self, entry: &'a Arc<Entry>) -> Vec<&'a Arc<Entry>> {
        let (mut reached, mut seen, mut next) = (vec![entry], HashSet::from([Arc::as_ptr(entry)]), 0);
        while let Some(&entry) = reached.get(next) {
            let started = entry.uses.starts.iter().filter_map(|(id, _)| self.by_id.get(id));
            reached.extend(started.filter(|started| seen.insert(Arc::as_ptr(started))));
            next += 1;
        }
        reached
    }

    /// What is wrong in the text of these entries and of their files.
    pub fn problems(&self, entries: &[&Arc<Entry>]) -> Vec<Problem> {
        let (mut problems, hints) = (Vec::new(), names::Hints::default());
        for uses in Uses::of(entries) {
            problems.extend(uses.problems.iter().cloned());
            let unknown = uses.starts.iter().filter(|(id, _)| self.get(id).is_none());
            problems.extend(unknown.map(|(id, place)| self.unknown(id, &hints).at(place.clone())));
        }
        problems.extend(entries.iter().filter_map(|entry| self.clashes.get(&entry.id)).flatten().cloned());
        problems
    }
}

impl Uses {
    /// Those of the entries and of their files, each once.
    pub fn of<'a>(entries: &[&'a Arc<Entry>]) -> Vec<&'a Uses> {
        let mut seen = HashSet::new();
        let all = entries.iter().flat_map(|entry| [&entry.context.uses, &*entry.uses]);
        all.filter(|uses| seen.insert(std::ptr::from_ref(*uses))).collect()
    }
}
