//! The files under `--watch`: loading again what was saved, and keeping the last good state when that fails.

use super::watcher::Watcher;
use crate::app::options::Content;
use crate::app::terminal;
use crate::check::{self, Screen};
use crate::format;
use crate::media::{self, Waker};
use crate::model::{Document, Millis};
use crate::show::{self, Needs, Programme, Show, Theatre};
use crate::source::{AssetKind, Problem, Problems, Report, files};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

pub(super) struct Project {
    content: Content,
    watcher: Watcher,
    /// As last read, which may be later than what is playing.
    documents: Vec<Document>,
    /// What keeps the files from loading.
    errors: Vec<Problem>,
    /// Pictures, fonts and sounds that cannot be read just now.
    unreadable: Vec<Problem>,
    advice: Vec<Problem>,
    /// Advice is worked out on a thread, one at a time.
    advising: Option<mpsc::Receiver<Vec<Problem>>>,
    advice_is_stale: bool,
    waker: Waker,
}

impl Project {
    pub fn new(content: Content, theatre: &Theatre, waker: Waker) -> Self {
        let documents = theatre.show.iter().flat_map(|show| show.programme.library.documents()).cloned().collect();
        let (errors, unreadable, advice, advising) = Default::default();
        let mut project = Self {
            content,
            watcher: Watcher::new(waker.clone()),
            documents,
            errors,
            unreadable,
            advice,
            advising,
            advice_is_stale: true,
            waker,
        };
        project.follow(theatre);
        project
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.errors.iter().chain(&self.unreadable).chain(&self.advice)
    }

    pub fn wake_in(&self) -> Millis {
        self.watcher.wake_in()
    }

    /// Gives the paths that were not followed before.
    fn follow(&mut self, theatre: &Theatre) -> Vec<PathBuf> {
        let look = &theatre.projector.composer.look;
        let named = look.world.iter().chain(&look.fonts).map(|path| path.to_path_buf()).chain(self.content.files());
        // What a broken file lacks, such as a module that it requires, will turn up in its folder.
        let faulty = self.errors.iter().filter_map(blamed).flat_map(|file| [file, files::folder_of(file)]);
        let loaded = self.documents.iter().flat_map(Document::paths);
        let new = self.watcher.follow(loaded.chain(named).chain(faulty.map(PathBuf::from)).chain(met(theatre)));
        self.unreadable.retain(|problem| blamed(problem).is_some_and(|file| self.watcher.follows(file)));
        new
    }

    /// Follows also what the run has come to use since it was loaded.
    pub fn follow_run(&mut self, theatre: &Theatre) {
        if met(theatre).any(|path| !self.watcher.follows(&path)) {
            self.follow(theatre);
        }
    }

    /// Another run has begun, which the errors and the advice may not hold for.
    pub fn reconsider(&mut self, theatre: &mut Theatre) {
        self.advice_is_stale = true;
        if !self.errors.is_empty() {
            self.load_changes(&[], theatre);
        }
    }

    /// Loads whatever has been saved, and tells whether the show was replaced.
    pub fn refresh(&mut self, theatre: &mut Theatre) -> bool {
        let changed = self.watcher.changes();
        let replaced = !changed.is_empty() && self.load_changes(&changed, theatre);
        self.advise(theatre);
        replaced
    }

    /// Tells whether the show was replaced.
    pub fn load_changes(&mut self, changed: &[PathBuf], theatre: &mut Theatre) -> bool {
        self.forget(changed, theatre);
        let kinds: Vec<_> = changed
            .iter()
            .filter(|path| !path.is_dir())
            .filter_map(|path| {
                let kind = self.kind_of(path, theatre);
                (kind != Some(AssetKind::Sound) || self.can_hear(path)).then_some(kind)
            })
            .collect();
        if kinds.contains(&Some(AssetKind::Sound)) {
            theatre.reopen_sounds();
        }
        // A picture or a font changes no event, and a folder matters only if something missing has turned up in it.
        let affects_story = kinds.iter().any(|kind| !matches!(kind, Some(AssetKind::Picture | AssetKind::Font)));
        let found = |documents: &[Document]| {
            documents.iter().flat_map(Document::assets).filter(|asset| asset.file.is_some()).count()
        };
        let (found_before, was_broken) = (found(&self.documents), !self.errors.is_empty());
        let read = self.read(changed);
        let replaced = read.is_err() || was_broken || affects_story || found(&self.documents) > found_before;
        let replaced = replaced && self.settle(read.and_then(|()| self.replay(theatre)));
        self.advice_is_stale |= replaced || !kinds.is_empty();
        // A file that comes back into use may have been saved while nobody followed it.
        let newly_followed = self.follow(theatre);
        self.forget(&newly_followed, theatre);
        // What was lacking may have turned up just before it came to be followed.
        for path in newly_followed.iter().filter(|_| !self.errors.is_empty()) {
            self.watcher.suspect(path);
        }
        replaced
    }

    /// Drops what is known of files that may have changed.
    fn forget(&mut self, changed: &[PathBuf], theatre: &mut Theatre) {
        changed.iter().for_each(|path| theatre.projector.composer.refresh(&Arc::from(path.as_path())));
        self.unreadable.retain(|problem| blamed(problem).is_some_and(|file| !changed.iter().any(|path| path == file)));
    }

    fn kind_of(&self, path: &Path, theatre: &Theatre) -> Option<AssetKind> {
        let named = self.documents.iter().flat_map(Document::assets).find(|asset| asset.file.as_deref() == Some(path));
        named.map(|asset| asset.kind).or_else(|| sounds(theatre).contains(path).then_some(AssetKind::Sound))
    }

    /// Keeps what went wrong in drawing until its file is saved again.
    pub fn note_unreadable(&mut self, mut problems: Vec<Problem>, theatre: &Theatre) {
        // Word of a half-written picture may come after the save that completed it, and then nothing would clear it.
        let is_mended = |file: &Path| {
            self.kind_of(file, theatre) == Some(AssetKind::Picture) && media::inspect_picture(file).is_ok()
        };
        problems.retain(|problem| !blamed(problem).is_some_and(is_mended));
        terminal::tell_all(&problems);
        self.unreadable.extend(problems);
    }

    /// A sound that cannot be read is told of, and what is playing from its earlier file goes on.
    fn can_hear(&mut self, path: &Path) -> bool {
        let Err(problem) = media::sound_length(path) else { return true };
        terminal::tell(&problem);
        self.unreadable.push(problem);
        false
    }

    /// Reads again the documents whose text has changed, or that may now find what they lacked.
    fn read(&mut self, changed: &[PathBuf]) -> Result<(), Problems> {
        let (options, report, was_broken) = (self.content.load_options(), Report::default(), !self.errors.is_empty());
        if self.content.files().iter().any(|path| path.is_dir() && changed.contains(path)) {
            self.documents = show::documents(&self.content.files(), &options, &report);
        }
        for document in &mut self.documents {
            let is_its_text = |path: &PathBuf| {
                document.paths().any(|own| own == *path)
                    && !document
                        .assets()
                        .any(|asset| asset.kind != AssetKind::Text && asset.file.as_deref() == Some(path))
            };
            if was_broken || changed.iter().any(is_its_text) {
                match format::load(&document.path, &options) {
                    Ok(fresh) => *document = fresh,
                    Err(Problems(problems)) => report.extend(problems),
                }
            }
        }
        report.finish().map(drop)
    }

    fn replay(&self, theatre: &mut Theatre) -> Result<(), Problems> {
        let Some(old) = theatre.show.as_ref().map(|show| &show.programme) else { return Ok(()) };
        let library = show::build_library(self.documents.clone());
        let same = library.entries().find(|entry| (&entry.id, entry.kind) == (&old.entry.id, old.entry.kind));
        let entry = same.map_or_else(|| library.find_or_first(self.content.id.as_deref()), Ok)?.clone();
        show::preflight(&library, &entry, Needs::EVERYTHING)?;
        let (show, _) = Show::start(Programme { library, entry, ..old.clone() })?;
        Ok(theatre.replace(show)?)
    }

    /// Notes how a load went, and tells whether it went well.
    pub fn settle(&mut self, outcome: Result<(), Problems>) -> bool {
        let errors =
            outcome.err().map(|failed| failed.0.into_iter().filter(Problem::is_error).collect()).unwrap_or_default();
        tell_new(&mut self.errors, errors);
        self.advice_is_stale = true;
        self.errors.is_empty()
    }

    fn advise(&mut self, theatre: &Theatre) {
        match self.advising.as_ref().map(mpsc::Receiver::try_recv) {
            Some(Err(mpsc::TryRecvError::Empty)) => return,
            Some(advice) => tell_new(&mut self.advice, advice.unwrap_or_default()),
            None => {}
        }
        self.advising =
            theatre.show.as_ref().filter(|_| !theatre.curtain_down && std::mem::take(&mut self.advice_is_stale)).map(
                |show| {
                    let (Programme { library, entry, .. }, (sender, advice), waker) =
                        (show.programme.clone(), mpsc::channel(), self.waker.clone());
                    let screen = Screen { size: theatre.size, look: theatre.projector.composer.look.clone() };
                    std::thread::spawn(move || {
                        crate::media::lower_thread_priority();
                        let loading = show::preflight(&library, &entry, Needs::NOTHING).unwrap_or_default();
                        let _ = sender.send([loading, check::advice(&library, &entry, &screen)].concat());
                        waker();
                    });
                    advice
                },
            );
    }
}

fn blamed(problem: &Problem) -> Option<&Path> {
    Some(&problem.place.as_ref()?.file.path)
}

fn sounds(theatre: &Theatre) -> HashSet<&Path> {
    theatre.show.iter().flat_map(|show| show.soundtrack.cues.iter()).map(|cue| &*cue.file).collect()
}

/// The files that the run has met so far. What Lua plays or requires is named nowhere else.
fn met(theatre: &Theatre) -> impl Iterator<Item = PathBuf> {
    theatre.show.iter().flat_map(Show::script_files).chain(sounds(theatre).into_iter().map(PathBuf::from))
}

/// Replaces a list of problems, and tells the terminal of those that it did not hold.
fn tell_new(known: &mut Vec<Problem>, fresh: Vec<Problem>) {
    let old: HashSet<_> = known.iter().map(|problem| &problem.message).collect();
    terminal::tell_all(&fresh.iter().filter(|problem| !old.contains(&problem.message)).cloned().collect::<Vec<_>>());
    *known = fresh;
}
