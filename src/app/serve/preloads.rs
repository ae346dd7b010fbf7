//! Preparing what is about to start, while the game waits or while it goes on.

use super::preload_queue::Stage;
use super::server::{Server, refusal};
use crate::loading::{self, CheckedEntry, Needs};
use crate::media::{self, Task};
use crate::model::Millis;
use crate::present::Presenter;
use crate::source::Problems;
use serde_json::json;

/// How a preload stands after a little work on it.
enum Progress {
    /// There is more to do after so long, or when the server is woken.
    GoesOn(Millis),
    Done,
}

impl Server<'_> {
    pub fn preload(&mut self, id: &str, presenter: &mut Presenter) -> Result<(), Problems> {
        self.begin_decoding(self.check(id, Needs::EVERYTHING)?, presenter)?;
        if let Some(capture) = &mut self.capture {
            presenter.finish_preload(capture)?;
        }
        Ok(())
    }

    fn begin_decoding(&self, checked: CheckedEntry, presenter: &mut Presenter) -> Result<(), Problems> {
        let mut setup = self.setup(checked, presenter);
        self.attach_save_file(&mut setup)?;
        Ok(presenter.preload(setup)?)
    }

    /// Gives how soon there is more to do.
    pub fn go_on_preloading(&mut self, presenter: &mut Presenter) -> Millis {
        let Some(id) = self.preloads.ids.front().cloned() else { return Millis::NEVER };
        let fields = match self.work_on_preload(&id, presenter) {
            Ok(Progress::GoesOn(wake_in)) => return wake_in,
            Ok(Progress::Done) => json!({ "id": id }),
            Err(problems) => json!({ "id": id, "error": problems.to_string() }),
        };

        self.preloads.ids.pop_front();
        self.preloads.stage = Stage::NotBegun;
        self.send_event("preloaded", fields, presenter);
        Millis::ZERO
    }

    fn work_on_preload(&mut self, id: &str, presenter: &mut Presenter) -> Result<Progress, Problems> {
        self.preloads.stage = match std::mem::take(&mut self.preloads.stage) {
            Stage::NotBegun => {
                let library = self.content.library().clone();
                let entry = library.find(id)?.clone();
                Stage::Checking(Task::spawn(&self.waker, move || {
                    media::lower_thread_priority();
                    loading::preflight(&library, &entry, Needs::EVERYTHING)
                }))
            }
            Stage::Checking(checking) if checking.is_done() => {
                let checked = checking.finish().ok_or_else(|| refusal("its files could not be checked"))??;
                self.begin_decoding(checked, presenter)?;
                Stage::Decoding
            }
            stage => stage,
        };
        if !matches!(self.preloads.stage, Stage::Decoding) {
            return Ok(Progress::GoesOn(Millis::NEVER));
        }

        // A window moves the pictures along by itself.
        let is_busy = self.capture.as_mut().map_or(Ok(false), |capture| presenter.supply(capture))?;
        Ok(if presenter.is_preloaded() {
            Progress::Done
        } else {
            Progress::GoesOn(if is_busy { Millis::ZERO } else { Millis::NEVER })
        })
    }
}
