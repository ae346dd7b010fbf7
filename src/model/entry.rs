//! The things that can be started, and the files that they come from.

use super::{
    Action, Cast, Flow, Label, Layer, LayerText, Line, Markup, MenuOption, Op, Passage, Scene, Shot, Theme,
    WrittenTheme,
};
use crate::source::files::PackStack;
use crate::source::{Asset, AssetKind, Code, Place, Problem, Sequence, names};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One thing that can be started.
#[derive(Clone)]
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
    /// The form of a theme that suits entries of this kind.
    pub fn theme_from(self, written: &WrittenTheme) -> &Theme {
        if matches!(self, Self::Story | Self::Script) { &written.for_stories } else { &written.for_others }
    }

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

    pub fn cast(&self) -> Option<&Cast> {
        match self {
            Self::Flow(flow, _) => Some(&flow.cast),
            Self::Scene(scene) => Some(&scene.cast),
            Self::Shot(_) => None,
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

    pub fn voices(&self) -> impl Iterator<Item = &Asset> {
        let cued = self.as_flow().into_iter().flat_map(|flow| &flow.steps).filter_map(|step| match &step.op {
            Op::Voice(voice) => Some(voice),
            _ => None,
        });
        self.lines().into_iter().filter_map(|line| line.voice.as_ref()).chain(cued)
    }

    /// The options of all of the body's menus.
    pub fn options(&self) -> impl Iterator<Item = &MenuOption> {
        let menus = self.as_flow().into_iter().flat_map(Flow::menus);
        menus.flat_map(|menu| &menu.options)
    }

    /// The text of each text layer, with that layer.
    pub fn layer_texts(&self) -> Vec<(&LayerText, &Layer)> {
        if let Self::Shot(shot) = self { shot.layer_texts() } else { Vec::new() }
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
    /// The `Uses` of these entries, of their files, their casts and their theme files, each once.
    pub fn of<'a>(entries: &[&'a Arc<Entry>]) -> Vec<&'a Uses> {
        let mut seen = HashSet::new();
        let with_repeats = entries
            .iter()
            .flat_map(|entry| entry.context.all_uses().chain(entry.uses.cast.as_deref()).chain([&*entry.uses]));
        with_repeats.filter(|uses| seen.insert(std::ptr::from_ref(*uses))).collect()
    }
}

/// What the entries of one file share.
#[derive(Clone)]
pub(crate) struct FileContext {
    pub theme: Theme,
    /// Where the theme comes from, if that is a theme file.
    pub theme_file: Option<Arc<ThemeFile>>,
    pub theming: Theming,
    /// The Lua script that has the file's callbacks.
    pub script: Option<Asset>,
    /// The folders that asset paths start from.
    pub roots: Vec<PathBuf>,
    /// Files that would be used if they were there, and folders where a missing asset or a further frame may turn up.
    pub awaited_paths: Vec<PathBuf>,
    /// The packs that the file and its assets are in. Their paths lead nowhere once nothing holds these.
    pub packs: Vec<Arc<PackStack>>,
    /// What the file needs as a whole, beyond the needs of its entries.
    pub uses: Arc<Uses>,
    pub language: Arc<FileLanguage>,
}

impl FileContext {
    /// The file's own `Uses`, and those of its theme file and its language's.
    pub fn all_uses(&self) -> impl Iterator<Item = &Uses> {
        let theme_files = self.theme_file.iter().chain(&self.language.theme_file);
        [&*self.uses].into_iter().chain(theme_files.map(|file| &file.uses))
    }

    /// The folders to look under for an asset that is named while playing.
    pub fn asset_roots(&self) -> Vec<PathBuf> {
        [self.language.asset_roots.as_slice(), &self.roots].concat()
    }
}

/// A file that holds only a theme.
pub(crate) struct ThemeFile {
    pub theme: WrittenTheme,
    /// The folders where a font or art that is missing may turn up.
    pub awaited_folders: Vec<PathBuf>,
    /// The file itself, its fonts and its art, and what is wrong in it.
    pub uses: Uses,
}

impl ThemeFile {
    /// The name of the one that serves the files beside it without being named.
    pub const USUAL_NAME: &str = "theme.json";
}

/// What was found for a file in the language that it was loaded with. With no language, only passages may be.
#[derive(Default)]
pub(crate) struct FileLanguage {
    /// Whether the language has a catalogue or a folder near the file.
    pub is_served: bool,
    /// The language's own, and then those that it falls back to.
    pub catalogues: Vec<PathBuf>,
    /// The folders where the paths of the language's assets start.
    pub asset_roots: Vec<PathBuf>,
    /// The language's own `theme.json`.
    pub theme_file: Option<Arc<ThemeFile>>,
    /// What keeps the language from being used.
    pub errors: Vec<Problem>,
    /// All that a player reads, in the story's order, if the load was asked to keep that.
    pub passages: Vec<Passage>,
}

impl FileLanguage {
    /// A theme with the language's fonts after its own, since one that was not made for it may lack its letters.
    pub fn with_its_fonts(&self, theme: &Theme) -> Theme {
        let mut theme = theme.clone();
        for font in self.theme_file.iter().flat_map(|file| &file.theme.for_others.fonts.regular) {
            if !theme.fonts.regular.iter().any(|known| known.file == font.file) {
                theme.fonts.regular.push(font.clone());
            }
        }
        theme
    }
}

/// What a document has to do with themes, whatever it is loaded with.
#[derive(Clone)]
pub(crate) enum Theming {
    /// It is a theme file.
    Offers(Arc<ThemeFile>),
    /// It has a `"theme"` of its own.
    HasOwn,
    /// It takes a theme file's. `beside` is the `theme.json` in its folder.
    Takes { beside: Option<Arc<ThemeFile>> },
}

impl Theming {
    /// The theme file that is read whenever the document is.
    pub fn file(&self) -> Option<&Arc<ThemeFile>> {
        match self {
            Self::Offers(file) => Some(file),
            Self::HasOwn => None,
            Self::Takes { beside } => beside.as_ref(),
        }
    }
}

/// One file's worth of content.
#[derive(Clone)]
pub(crate) struct Document {
    pub path: PathBuf,
    /// Whether the user named this very file, and not just a folder that has it.
    pub is_named: bool,
    pub context: Arc<FileContext>,
    pub entries: Vec<Arc<Entry>>,
}

impl Document {
    /// There is one if the document is a theme file.
    pub fn offered_theme(&self) -> Option<&Arc<ThemeFile>> {
        if let Theming::Offers(file) = &self.context.theming { Some(file) } else { None }
    }

    /// The same content with the theme of a theme file, or with none.
    pub fn with_theme_file(self, theme_file: Option<Arc<ThemeFile>>) -> Self {
        let Some(first) = self.entries.first() else { return self };
        if self.context.theme_file.as_ref().map(Arc::as_ptr) == theme_file.as_ref().map(Arc::as_ptr) {
            return self;
        }

        let plain = WrittenTheme::default();
        let theme = first.kind.theme_from(theme_file.as_ref().map_or(&plain, |file| &file.theme));
        let theme = self.context.language.with_its_fonts(theme);
        let context = Arc::new(FileContext { theme, theme_file, ..FileContext::clone(&self.context) });
        let entries = self.entries.iter().map(|entry| Entry { context: context.clone(), ..Entry::clone(entry) });
        Self { entries: entries.map(Arc::new).collect(), context, ..self }
    }

    /// The assets that the entries and the file use, and then the Lua script.
    pub fn assets(&self) -> impl Iterator<Item = &Asset> {
        let entries: Vec<_> = self.entries.iter().collect();
        let uses = Uses::of(&entries).into_iter().chain(self.offered_theme().map(|file| &file.uses));
        uses.flat_map(|uses| &uses.assets).chain(&self.context.script)
    }

    pub fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.context.language.passages.iter()
    }

    /// The numbered frames among the assets, each sequence once.
    pub fn sequences(&self) -> HashSet<&Sequence> {
        self.assets().filter_map(Asset::sequence).collect()
    }

    /// The file of each asset and of each numbered frame, with its kind.
    pub fn asset_files(&self) -> impl Iterator<Item = (&Arc<Path>, AssetKind)> {
        let frames = self.sequences().into_iter().flat_map(Sequence::files).map(|file| (file, AssetKind::Picture));
        self.assets().filter_map(|asset| Some((asset.saved_file()?, asset.kind))).chain(frames)
    }

    /// The other text files that the document was read from: a cast, a theme, a script, what it includes.
    pub fn text_files(&self) -> impl Iterator<Item = &Path> {
        self.assets().filter(|asset| asset.kind == AssetKind::Text).filter_map(|asset| asset.file.as_deref())
    }

    /// Every path at which a change could change the document.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let asset_files = self.asset_files().map(|(file, _)| file.to_path_buf());
        let awaited = self.context.awaited_paths.iter().cloned();
        let catalogues = self.context.language.catalogues.iter().cloned();
        let packs = self.context.packs.iter().flat_map(|stack| stack.archives()).map(|archive| archive.path.clone());
        asset_files.chain([self.path.clone()]).chain(awaited).chain(catalogues).chain(packs)
    }
}
