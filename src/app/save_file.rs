//! The file that `--save` names.

use super::files_in_use;
use crate::format::save;
use crate::playback::{Event, EventKind};
use crate::session::SessionSetup;
use crate::source::{Code, Problem, Problems, files};
use std::path::{Path, PathBuf};

/// Where progress is kept between playings. Without `--save` it does nothing.
#[derive(Clone)]
pub(super) struct SaveFile {
    path: Option<PathBuf>,
}

impl SaveFile {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path }
    }

    pub fn is_named(&self) -> bool {
        self.path.is_some()
    }

    /// Fails if `output` is this file, whether or not that has been written yet.
    pub fn protect_from(&self, output: &Path) -> Result<(), Problem> {
        let resolved = |path| std::path::absolute(files::identity(&files::destination(path))).ok();
        if self.path.as_ref().is_some_and(|path| resolved(path) == resolved(output)) {
            return Err(files_in_use::refusal(output, "it is the save"));
        }
        Ok(())
    }

    /// Has a session resume from the file, if that is there, and tell its checkpoints.
    pub fn attach_to(&self, setup: &mut SessionSetup) -> Result<(), Problems> {
        let Some(path) = &self.path else { return Ok(()) };
        let bookmark = save::read(path, &setup.library)?;

        let saved_id = bookmark.as_ref().and_then(|bookmark| bookmark.runs.first()).map(|run| &run.id);
        if let Some(saved_id) = saved_id.filter(|id| **id != setup.entry.id) {
            let message = format!("`{}` is a save of `{saved_id}`, not of `{}`", path.display(), setup.entry.id);
            let cure = format!("play that with --id {saved_id}, or give --save another file");
            return Err(Problem::error(Code::AnothersSave, message).cure(cure).into());
        }

        setup.bookmark = bookmark;
        setup.tells_checkpoints = true;
        Ok(())
    }

    /// Writes the file if the event is a checkpoint.
    pub fn note(&self, event: &Event) -> Result<(), Problem> {
        match (&self.path, &event.kind) {
            (Some(path), EventKind::Checkpoint(bookmark)) => save::write(path, bookmark),
            _ => Ok(()),
        }
    }

    /// As `note`, for a story that someone is playing: a checkpoint that cannot be written becomes a warning.
    pub fn note_or_warn(&self, event: Event) -> Event {
        match self.note(&event) {
            Ok(()) => event,
            Err(problem) => Event { kind: EventKind::Warning(problem.one_line()), ..event },
        }
    }
}
