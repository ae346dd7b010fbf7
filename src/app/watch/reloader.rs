//! The files under `--watch`: loading again what was saved, and keeping the last good state when that fails.

use super::adviser::Adviser;
use super::problem_list::{ProblemList, blamed_file};
use super::watcher::Watcher;
use crate::app::terminal;
use crate::format::{self, LoadOptions};
use crate::loading::{self, CheckedEntry, Needs};
use crate::media::{self, Waker};
use crate::model::{Document, Library, Millis, Uses};
use crate::present::Presenter;
use crate::session::{Session, SessionSetup};
use crate::source::languages::Language;
use crate::source::{AssetKind, Code, LayerPath, Problem, Problems, Report, Sequence, files};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// After an event only so many of the latest sounds are looked at, so that it costs no more late in a story.
const LATEST_SOUNDS: usize = 200;

/// Follows the files that a session uses, and replaces the session when they change.
pub(in crate::app) struct Reloader {
    content: WatchedContent,
    watcher: Watcher,
    adviser: Adviser,
    /// The documents as last read, which may be later than what is playing.
    documents: Vec<Document>,
    /// The content of the folders that could not be loaded.
    broken_files: Vec<PathBuf>,
    /// What keeps the files from loading.
    errors: ProblemList,
    /// What is wrong with the pictures, fonts and sounds that cannot be read just now.
    unreadable: Vec<Problem>,
    /// The numbered frames that were in use until one was last added or removed.
    former_frames: HashSet<Arc<Path>>,
}

/// What the user or the game has named, and how it is loaded.
pub(in crate::app) struct WatchedContent {
    pub paths: Vec<PathBuf>,
    pub options: LoadOptions,
    pub if_entry_is_gone: IfEntryIsGone,
}

/// What an edit that takes away the playing entry leads to.
pub(in crate::app) enum IfEntryIsGone {
    /// The one with this id plays instead, or else the first.
    Play(Option<String>),
    /// It is an error, and the entry plays on as it was.
    Refuse,
}

/// What came of looking for files that have been saved.
pub(in crate::app) struct Reload {
    /// Folders are among them.
    pub changed: HashSet<PathBuf>,
    pub has_replaced_session: bool,
}

/// What the files that were saved together can change.
#[derive(Default)]
struct ChangeEffects {
    sound: bool,
    /// A picture or a font changes no event; anything else may.
    story: bool,
    advice: bool,
}

impl Reloader {
    pub fn new(content: WatchedContent, library: &Library, presenter: &Presenter, waker: Waker) -> Self {
        let mut reloader = Self {
            content,
            watcher: Watcher::new(waker.clone()),
            adviser: Adviser::new(waker),
            documents: library.documents().to_vec(),
            broken_files: library.broken_files.clone(),
            errors: ProblemList::default(),
            unreadable: Vec::new(),
            former_frames: HashSet::new(),
        };
        reloader.follow_files(presenter);
        reloader
    }

    /// Follows other content from now on, which has just been loaded.
    pub fn follow_content(&mut self, content: WatchedContent, library: &Library, presenter: &Presenter) {
        self.content = content;
        self.documents = library.documents().to_vec();
        self.broken_files.clone_from(&library.broken_files);
        self.note_outcome(Ok(()));
        self.follow_files(presenter);
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// What keeps the files from loading.
    pub fn errors(&self) -> &[Problem] {
        self.errors.all()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.errors.all().iter().chain(&self.unreadable).chain(self.adviser.advice())
    }

    pub fn wake_in(&self) -> Millis {
        self.watcher.wake_in()
    }

    /// Gives the paths that were not followed before.
    fn follow_files(&mut self, presenter: &Presenter) -> HashSet<PathBuf> {
        let mut paths: Vec<_> = self.documents.iter().flat_map(Document::paths).collect();
        paths.extend(presenter.look().files());
        paths.extend(self.content.paths.iter().cloned());
        paths.extend(self.broken_files.iter().cloned());
        paths.extend(presenter.session().map(Session::files_met).unwrap_or_default());
        paths.extend(self.errors.paths_to_follow());

        let newly_followed = self.watcher.follow(paths.iter().map(|path| LayerPath::file_of(path).into()).collect());
        self.unreadable.retain(|problem| blamed_file(problem).is_some_and(|file| self.watcher.follows(file)));
        newly_followed.into_iter().collect()
    }

    /// Follows also what the session has come to use since it was loaded.
    pub fn follow_session(&mut self, presenter: &Presenter) {
        let lately_met = presenter.session().map(|session| session.files_lately_met(LATEST_SOUNDS)).unwrap_or_default();
        if lately_met.iter().any(|path| !self.watcher.follows(LayerPath::file_of(path))) {
            self.follow_files(presenter);
        }
    }

    /// Another session has begun, which the errors and the advice may not hold for.
    pub fn note_new_session(&mut self, presenter: &mut Presenter) {
        self.adviser.mark_stale();
        if !self.errors.is_empty() {
            self.load_changes(&HashSet::new(), presenter);
        }
    }

    /// Loads whatever has been saved.
    pub fn load_changed_files(&mut self, presenter: &mut Presenter) -> Reload {
        let changed = HashSet::from_iter(self.watcher.take_changes());
        let has_replaced_session = !changed.is_empty() && self.load_changes(&changed, presenter);
        self.adviser.update(presenter);
        Reload { changed, has_replaced_session }
    }

    /// Tells whether the session was replaced.
    pub fn load_changes(&mut self, changed: &HashSet<PathBuf>, presenter: &mut Presenter) -> bool {
        self.forget(changed, presenter);
        let effects = self.effects_of(changed, presenter);
        if effects.sound {
            presenter.reopen_sounds();
        }
        if effects.advice {
            self.adviser.mark_stale();
        }

        let found_before = self.found_files();
        let sequences_before = self.sequences();
        let read = self.read_documents(changed);
        let has_other_frames = self.sequences() != sequences_before;
        if has_other_frames {
            self.former_frames = sequences_before.iter().flat_map(Sequence::files).cloned().collect();
        }

        // A folder matters only if something missing has turned up in it, or a frame has come or gone.
        let has_found_more = !self.found_files().is_subset(&found_before);
        let have_frames_changed = has_other_frames || has_faulty_frames(presenter);
        let must_replay =
            read.is_err() || !self.errors.is_empty() || effects.story || has_found_more || have_frames_changed;
        if must_replay {
            self.note_outcome(read.and_then(|()| self.replace_session(presenter)));
        }

        if must_replay && self.errors.is_empty() {
            // A layer that its painting has lost is no longer named, or the session would not have started.
            self.unreadable.retain(|problem| problem.code != Code::UnknownId);
        }

        // A file that comes back into use may have been saved while nobody followed it.
        let newly_followed = self.follow_files(presenter);
        self.forget(&newly_followed, presenter);
        if !self.errors.is_empty() {
            // What was lacking may have turned up just before it came to be followed.
            for path in &newly_followed {
                self.watcher.mark_changed(path);
            }
        }
        must_replay && self.errors.is_empty()
    }

    /// Drops what is known of files that may have changed.
    fn forget(&mut self, changed: &HashSet<PathBuf>, presenter: &mut Presenter) {
        for path in changed {
            presenter.refresh_file(&Arc::from(path.as_path()));
        }
        self.unreadable.retain(|problem| blamed_file(problem).is_some_and(|file| !changed.contains(file)));
    }

    fn effects_of(&mut self, changed: &HashSet<PathBuf>, presenter: &Presenter) -> ChangeEffects {
        let mut effects = ChangeEffects::default();
        let kinds = kinds_of_files(&self.documents, presenter);
        for path in changed.iter().filter(|path| !path.is_dir()) {
            let kind = kinds.get(path.as_path()).copied();
            if kind == Some(AssetKind::Sound)
                && let Err(problem) = media::probe_sound(path)
            {
                // What is playing from its earlier file goes on.
                terminal::tell(&problem);
                self.unreadable.push(problem);
                continue;
            }
            effects.sound |= kind == Some(AssetKind::Sound);
            effects.story |= !matches!(kind, Some(AssetKind::Picture | AssetKind::Font));
            effects.advice = true;
        }
        effects
    }

    /// The file of each asset, with the name that it was found for, and each catalogue.
    fn found_files(&self) -> HashSet<(Arc<str>, Arc<Path>)> {
        let assets = self.documents.iter().flat_map(Document::assets);
        let catalogues = self.documents.iter().flat_map(|document| &document.context.language.catalogues);
        let of_assets = assets.filter_map(|asset| Some((asset.written.clone(), asset.file.clone()?)));
        of_assets.chain(catalogues.map(|path| (Arc::default(), path.as_path().into()))).collect()
    }

    fn sequences(&self) -> HashSet<Sequence> {
        self.documents.iter().flat_map(Document::sequences).cloned().collect()
    }

    /// Keeps what went wrong in drawing until its file is saved again.
    pub fn note_unreadable(&mut self, mut problems: Vec<Problem>, presenter: &Presenter) {
        // Word of a half-written picture may come after the save that completed it, and then nothing would clear it.
        let kinds = kinds_of_files(&self.documents, presenter);
        let is_mended = |file: &Path| kinds.get(file) == Some(&AssetKind::Picture) && is_whole(file, &self.documents);
        problems.retain(|problem| !blamed_file(problem).is_some_and(is_mended));
        // Nor would anything clear word of a last frame that was removed, and is no longer in use.
        let is_given_up = |file: &Path| self.former_frames.contains(file) && !self.watcher.follows(file);
        problems.retain(|problem| !blamed_file(problem).is_some_and(is_given_up));

        terminal::tell_all(&problems);
        self.unreadable.extend(problems);
    }

    /// Reads again the documents whose text has changed, or that may now find what they lacked.
    fn read_documents(&mut self, changed: &HashSet<PathBuf>) -> Result<(), Problems> {
        let options = self.content.options.afresh();
        let named = self.content.paths.clone();
        let report = Report::default();
        let folders = named.iter().filter(|path| path.is_dir() || files::is_pack(path));
        if folders.chain(&self.broken_files).any(|path| changed.contains(path)) {
            let found = loading::read_documents(&named, &options, loading::BrokenInFolder::Warning, &report);
            self.broken_files = found.broken;
            self.take_up(found.documents, &options);
        }

        // Content plays on without a folder's theme that is removed.
        self.documents.retain(|document| {
            document.is_named || document.offered_theme().is_none() || files::exists(&document.path)
        });
        for document in &mut self.documents {
            if self.errors.is_empty() && !is_read_from(document, changed) {
                continue;
            }
            match format::load(&document.path, &options) {
                Ok(fresh) => *document = Document { is_named: document.is_named, ..fresh },
                Err(Problems(problems)) => report.extend(problems),
            }
        }
        report.finish().map(drop)
    }

    /// Replaces the documents by those found in the folders. One that an edit has broken stays, so that its error is
    /// shown and playing goes on.
    fn take_up(&mut self, found: Vec<Document>, options: &LoadOptions) {
        let found_paths: HashSet<_> = found.iter().map(|document| document.path.clone()).collect();
        let is_broken =
            |path: &Path| !found_paths.contains(path) && path.exists() && format::load(path, options).is_err();

        let earlier = std::mem::replace(&mut self.documents, found);
        self.documents.extend(earlier.into_iter().filter(|document| is_broken(&document.path)));
    }

    fn replace_session(&self, presenter: &mut Presenter) -> Result<(), Problems> {
        let Some(old) = presenter.setup_for_replay() else { return Ok(()) };
        loading::verify_language(&self.documents, &self.content.options.afresh())?;
        let checked = self.check_entry_of(old, &loading::build_library(self.documents.clone()))?;
        let session = Session::start(old.with_entry(checked))?;
        Ok(presenter.replace_session(session)?)
    }

    /// The entry of a new library that stands for the one of an old setup.
    fn check_entry_of(&self, old: &SessionSetup, library: &Arc<Library>) -> Result<CheckedEntry, Problems> {
        let same = library.entries().find(|entry| entry.id == old.entry.id && entry.kind == old.entry.kind);
        let entry = match (same, &self.content.if_entry_is_gone) {
            (Some(same), _) => same,
            (None, IfEntryIsGone::Play(id)) => library.find_or_first(id.as_deref())?,
            (None, IfEntryIsGone::Refuse) => library.find(&old.entry.id)?,
        };
        loading::preflight(library, entry, Needs::EVERYTHING)
    }

    /// The other languages, in the order in which to step through them. The script's own is none, and follows the last.
    pub fn other_languages(&self) -> Result<Vec<Option<Language>>, Problem> {
        let known = loading::known_languages(&self.documents);
        if known.is_empty() {
            let problem = Problem::error(Code::UnknownLanguage, "there is no other language");
            return Err(problem.cure("start one with `cutscene strings`"));
        }

        let present = self.content.options.language.clone();
        let mut all: Vec<_> = [None].into_iter().chain(known.into_iter().map(Some)).collect();
        if let Some(index) = all.iter().position(|language| *language == present) {
            all.rotate_left(index);
            all.remove(0);
        }
        Ok(all)
    }

    /// Nothing changes unless all of it can.
    pub fn change_language(&mut self, language: Option<&Language>, presenter: &mut Presenter) -> Result<(), Problems> {
        let Some(old) = presenter.session().map(Session::setup) else { return Ok(()) };
        let options = LoadOptions { language: language.cloned(), ..self.content.options.afresh() };
        let library = loading::load_again(&self.documents, &options)?;
        presenter.change_language(self.check_entry_of(old, &library)?)?;

        self.content.options.language = language.cloned();
        self.documents = library.documents().to_vec();
        self.note_outcome(Ok(()));
        let newly_followed = self.follow_files(presenter);
        self.forget(&newly_followed, presenter);
        Ok(())
    }

    /// Notes how a load, or the playing of it, went.
    pub fn note_outcome(&mut self, outcome: Result<(), Problems>) {
        let mut errors = outcome.err().map(|failed| failed.0).unwrap_or_default();
        errors.retain(Problem::is_error);
        self.errors.replace(errors);
        self.adviser.mark_stale();
    }
}

/// Whether a picture's file can be read, with each layer of it that the documents name.
fn is_whole(file: &Path, documents: &[Document]) -> bool {
    let assets = documents.iter().flat_map(Document::assets);
    let layers = assets.filter(|asset| asset.painting.as_deref() == Some(file));
    layers
        .filter_map(|layer| layer.file.as_deref())
        .chain([file])
        .all(|picture| media::inspect_picture(picture).is_ok())
}

/// Whether a change at one of the paths can change a document's own text, or what it finds.
fn is_read_from(document: &Document, changed: &HashSet<PathBuf>) -> bool {
    let media = document.asset_files().filter(|(_, kind)| *kind != AssetKind::Text);
    let media_files: HashSet<&Path> = media.map(|(file, _)| &**file).collect();
    document.paths().any(|path| changed.contains(&path) && !media_files.contains(path.as_path()))
}

/// The kind of each file that the documents name, or that the session has played.
fn kinds_of_files<'a>(documents: &'a [Document], presenter: &'a Presenter) -> HashMap<&'a Path, AssetKind> {
    let cues = presenter.session().into_iter().flat_map(|session| session.soundtrack().cues.iter());
    let played = cues.map(|cue| (&*cue.file, AssetKind::Sound));
    let named = documents.iter().flat_map(Document::asset_files).map(|(file, kind)| (&**file, kind));
    played.chain(named).collect()
}

/// Whether the frames of a picture in use, as they were last saved, would keep the session from starting.
fn has_faulty_frames(presenter: &Presenter) -> bool {
    let Some(setup) = presenter.session().map(Session::setup) else { return false };
    let assets = Uses::of(&setup.library.reachable_from(&setup.entry)).into_iter().flat_map(|uses| &uses.assets);
    let known_header = |file: &Arc<Path>| match presenter.pictures().header(file) {
        Some(header) => Ok(header.clone()),
        None => media::measure_picture(file),
    };
    loading::frame_problems(assets, known_header).iter().any(Problem::is_error)
}
