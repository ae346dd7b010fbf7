//! Content that has not loaded yet: why not, and the files that may mend it.

use super::problem_list::ProblemList;
use super::watcher::Watcher;
use crate::app::flags::ContentFlags;
use crate::loading::{self, BrokenInFolder};
use crate::media::Waker;
use crate::model::{Document, Millis};
use crate::source::{LayerPath, Problem, Problems, Report};

pub(super) struct AwaitedContent {
    watcher: Watcher,
    errors: ProblemList,
}

impl AwaitedContent {
    pub fn new(waker: Waker) -> Self {
        Self { watcher: Watcher::new(waker), errors: ProblemList::default() }
    }

    pub fn errors(&self) -> &[Problem] {
        self.errors.all()
    }

    /// Tells why the content has failed to start, and follows whatever of it can be read.
    pub fn note_failure(&mut self, Problems(mut problems): Problems, content: &ContentFlags) {
        problems.retain(Problem::is_error);
        self.errors.replace(problems);

        let mut paths = content.files();
        let read =
            loading::read_documents(&paths, &content.load_options(), BrokenInFolder::Warning, &Report::default());
        paths.extend(read.documents.iter().flat_map(Document::paths));
        paths.extend(read.broken);
        paths.extend(self.errors.paths_to_follow());

        // What was lacking may have turned up just before it came to be followed.
        for path in self.watcher.follow(paths.iter().map(|path| LayerPath::file_of(path).into()).collect()) {
            self.watcher.mark_changed(&path);
        }
    }

    pub fn has_changed(&mut self) -> bool {
        !self.watcher.take_changes().is_empty()
    }

    pub fn wake_in(&self) -> Millis {
        self.watcher.wake_in()
    }
}
