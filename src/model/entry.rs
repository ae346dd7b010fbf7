//! The things that can be started, and the files that they come from.

use super::{Action, Flow, Label, LayerText, Line, Markup, MenuOption, Op, Scene, Shot, Theme};
use crate::source::{Asset, AssetKind, Code, Place, Problem, Sequence, names};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One thing that can be started.
pub(crate) struct Entry {
    pub id: String,
    pub kind: EntryKind,
    pub place: Place,
    pub body: Body,
    /// What the entry shares with the others of its file.
    pub context: Arc<FileContext>,
    /// What the entry itself needs. A script and its cutscenes share one `Uses`.
    pub uses: Arc<Uses>,
}

impl Entry {
    /// The index of one of a story's episodes.
    pub fn episode(&self, id: &str) -> Result<usize, Problem> {
        let parts = self.body.as_flow().map(|flow| flow.parts.as_slice()).unwrap_or_default();
        let composed_id = names::composed(id);
        if let Some(index) = parts.iter().position(|part| part.id == composed_id) {
            return Ok(index);
        }

        let cure = names::suggest(id, parts.iter().map(|part| part.id.as_str()));
        Err(Problem::error(Code::UnknownId, format!("`{}` has no episode `{id}`", self.id)).cure(cure))
    }
}

/// The format that an entry was written in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EntryKind {
    /// A layered cutscene.
    Cutscene,
    Dialogue,
    /// A story graph.
    Story,
    /// A cue script, or one of its cutscenes.
    Script,
    /// An action graph.
    Actions,
    /// A story arc.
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

/// What is played when an entry starts.
#[derive(Clone)]
pub(crate) enum Body {
    Shot(Arc<Shot>),
    /// A flow, and where in it to begin.
    Flow(Arc<Flow>, Label),
    Scene(Arc<Scene>),
}

impl Body {
    pub fn as_flow(&self) -> Option<&Flow> {
        match self {
            Self::Flow(flow, _) => Some(flow),
            Self::Shot(_) | Self::Scene(_) => None,
        }
    }

    /// Every line that is written in the body, whether or not a run can reach it.
    pub fn lines(&self) -> Vec<&Line> {
        match self {
            Self::Shot(shot) => shot.lines.iter().map(|timed| &timed.line).collect(),
            Self::Flow(flow, _) => flow.steps.iter().filter_map(|step| line_of_op(&step.op)).collect(),
            Self::Scene(scene) => scene.actions().into_iter().filter_map(line_of_action).collect(),
        }
    }

    /// The options of all of the body's menus.
    pub fn options(&self) -> impl Iterator<Item = &MenuOption> {
        let menus = self.as_flow().into_iter().flat_map(Flow::menus);
        menus.flat_map(|menu| &menu.options)
    }

    /// The text layers, each with the place of its words.
    pub fn layer_texts(&self) -> Vec<(&LayerText, &Place)> {
        if let Self::Shot(shot) = self { shot.texts() } else { Vec::new() }
    }

    /// Every line, option and title, with the place where it is written.
    pub fn texts(&self) -> impl Iterator<Item = (&Markup, &Place)> {
        let lines = self.lines().into_iter().map(|line| (&line.text, &line.place));
        let labels = self.options().map(|option| (&option.label, &option.place));
        let titles = self.as_flow().into_iter().flat_map(|flow| &flow.steps).filter_map(|step| match &step.op {
            Op::Title(title) => Some((&title.text, &title.place)),
            _ => None,
        });
        lines.chain(labels).chain(titles)
    }
}

fn line_of_op(op: &Op) -> Option<&Line> {
    match op {
        Op::Say(line) => Some(line),
        _ => None,
    }
}

fn line_of_action(action: &Action) -> Option<&Line> {
    match action {
        Action::Say { line, .. } => Some(line),
        _ => None,
    }
}

/// The name of something that is defined elsewhere, and the place that names it.
pub(crate) struct Mention {
    pub name: String,
    pub place: Place,
}

/// What an entry or a file needs, and what was found wrong in reading it.
#[derive(Default)]
pub(crate) struct Uses {
    pub assets: Vec<Asset>,
    /// The Lua functions that are called.
    pub callbacks: Vec<Mention>,
    /// The other entries that are started.
    pub starts: Vec<Mention>,
    pub problems: Vec<Problem>,
    /// Findings that only `check` and `--watch` tell of.
    pub advice: Vec<Problem>,
    /// The assets of the cast file, which all the files that use it share.
    pub cast: Option<Arc<Uses>>,
}

impl Uses {
    /// The `Uses` of these entries, of their files and of their casts, each once.
    pub fn of<'a>(entries: &[&'a Arc<Entry>]) -> Vec<&'a Uses> {
        let mut seen = HashSet::new();
        let with_repeats = entries
            .iter()
            .flat_map(|entry| [Some(&entry.context.uses), entry.uses.cast.as_deref(), Some(&*entry.uses)])
            .flatten();
        with_repeats.filter(|uses| seen.insert(std::ptr::from_ref(*uses))).collect()
    }
}

/// What the entries of one file share.
pub(crate) struct FileContext {
    pub theme: Theme,
    /// The Lua script that has the file's callbacks.
    pub script: Option<Asset>,
    /// The folders that asset paths start from.
    pub roots: Vec<PathBuf>,
    /// Files that would be used if they were there, and folders where a missing asset or a further frame may turn up.
    pub awaited_paths: Vec<PathBuf>,
    /// What the file needs as a whole, beyond the needs of its entries.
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
    /// The assets that the entries and the file use, and then the Lua script.
    pub fn assets(&self) -> impl Iterator<Item = &Asset> {
        let entries: Vec<_> = self.entries.iter().collect();
        let used = Uses::of(&entries).into_iter().flat_map(|uses| &uses.assets);
        used.chain(&self.context.script)
    }

    /// The numbered frames among the assets, each sequence once.
    pub fn sequences(&self) -> HashSet<&Sequence> {
        self.assets().filter_map(Asset::sequence).collect()
    }

    /// The file of each asset and of each numbered frame, with its kind.
    pub fn asset_files(&self) -> impl Iterator<Item = (&Arc<Path>, AssetKind)> {
        let frames = self.sequences().into_iter().flat_map(Sequence::files).map(|file| (file, AssetKind::Picture));
        self.assets().filter_map(|asset| Some((asset.file.as_ref()?, asset.kind))).chain(frames)
    }

    /// The other text files that the document was read from: a cast, a script, what it includes.
    pub fn text_files(&self) -> impl Iterator<Item = &Path> {
        self.assets().filter(|asset| asset.kind == AssetKind::Text).filter_map(|asset| asset.file.as_deref())
    }

    /// Every path at which a change could change the document.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let asset_files = self.asset_files().map(|(file, _)| file.to_path_buf());
        let awaited = self.context.awaited_paths.iter().cloned();
        asset_files.chain([self.path.clone()]).chain(awaited)
    }
}
