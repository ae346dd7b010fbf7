//! The files under `--watch`: loading again what was saved, and keeping the last good state when that fails.

use super::watcher::Watcher;
use crate::app::options::Content;
use crate::app::terminal;
use crate::check::{self, Screen};
use crate::format;
use crate::media::Waker;
use crate::model::{Document, Millis};
use crate::show::{self, Needs, Programme, Show, Theatre};
use crate::source::{AssetKind, Problem, Problems, Report};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

pub(super) struct Project {
    content: Content,
    watcher: Watcher,
    /// As last read, which may be later than what is playing.
    documents: Vec<Document>,
    /// What keeps the files from loading.
    errors: Vec<Problem>,
    /// Pictures and fonts that cannot be read just now.
    pub unreadable: Vec<Problem>,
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

    fn follow(&mut self, theatre: &Theatre) {
        let look = &theatre.projector.composer.look;
        let named = look.world.iter().chain(&look.fonts).map(|path| path.to_path_buf()).chain(self.content.files());
        let blamed = self.errors.iter().filter_map(|problem| Some(problem.place.as_ref()?.file.path.clone()));
        let scripts = theatre.show.iter().flat_map(Show::script_files);
        self.watcher.follow(self.documents.iter().flat_map(Document::paths).chain(named).chain(blamed).chain(scripts));
    }

    /// Loads whatever has been saved, and tells whether the show was replaced.
    pub fn refresh(&mut self, theatre: &mut Theatre) -> bool {
        let changed = self.watcher.changes();
        let replaced = !changed.is_empty() && self.load_changes(&changed, theatre);
        self.advise(theatre);
        replaced
    }

    fn load_changes(&mut self, changed: &[PathBuf], theatre: &mut Theatre) -> bool {
        changed.iter().for_each(|path| theatre.projector.composer.refresh(&Arc::from(path.as_path())));
        self.unreadable
            .retain(|problem| problem.place.as_ref().is_some_and(|place| !changed.contains(&place.file.path)));
        let kind_of = |path: &Path| {
            self.documents
                .iter()
                .flat_map(Document::assets)
                .find(|asset| asset.file.as_deref() == Some(path))
                .map(|asset| asset.kind)
        };
        let kinds: Vec<_> = changed.iter().filter(|path| !path.is_dir()).map(|path| kind_of(path)).collect();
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
        self.follow(theatre);
        replaced
    }

    /// Reads again the documents whose text has changed, or that may now find what they lacked.
    fn read(&mut self, changed: &[PathBuf]) -> Result<(), Problems> {
        let (options, report, was_broken) =
            (self.content.loading.options(), Report::default(), !self.errors.is_empty());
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
        report.verdict().map(drop)
    }

    fn replay(&self, theatre: &mut Theatre) -> Result<(), Problems> {
        let Some(old) = theatre.show.as_ref().map(|show| &show.programme) else { return Ok(()) };
        let library = show::shelve(self.documents.clone());
        let same = library.entries().find(|entry| (&entry.id, entry.kind) == (&old.entry.id, old.entry.kind));
        let entry = same.map_or_else(|| library.pick(self.content.id.as_deref()), Ok)?.clone();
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
                        crate::media::give_way();
                        let loading = show::preflight(&library, &entry, Needs::NOTHING).unwrap_or_default();
                        let _ = sender.send([loading, check::advice(&library, &entry, &screen)].concat());
                        waker();
                    });
                    advice
                },
            );
    }
}

/// Replaces a list of problems, and tells the terminal of those that it did not hold.
fn tell_new(known: &mut Vec<Problem>, fresh: Vec<Problem>) {
    let old: std::collections::HashSet<_> = known.iter().map(|problem| &problem.message).collect();
    terminal::tell_all(&fresh.iter().filter(|problem| !old.contains(&problem.message)).cloned().collect::<Vec<_>>());
    *known = fresh;
}
