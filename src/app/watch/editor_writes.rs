//! Writing what the artist has done to the file, and taking that back.

use super::editor::Editor;
use super::history::Step;
use super::keying::{self, Keying, PoseEnd, Write, no_layer};
use super::retiming::Retiming;
use super::shown_shot::ShownShot;
use crate::format;
use crate::model::{Millis, Subject};
use crate::present::Presenter;
use crate::source::{Code, Problem};
use std::path::Path;

impl Editor {
    fn keying(&self, presenter: &Presenter) -> Result<Keying<'_>, Problem> {
        let in_hand = self.shown.as_ref().zip(self.selection.as_ref());
        in_hand.and_then(|(shown, selection)| Keying::new(shown, selection, presenter.now())).ok_or_else(no_layer)
    }

    pub(super) fn write_pose(&mut self, must_be_key: bool, presenter: &mut Presenter) {
        let write = self.keying(presenter).and_then(|keying| keying.pose(must_be_key));
        if self.write(write, presenter)
            && let Some(selection) = &mut self.selection
        {
            selection.held = None;
            selection.key = None;
        }
    }

    /// The pose stays in hand, since the playhead need not be at that end.
    pub(super) fn write_pose_end(&mut self, end: PoseEnd, presenter: &mut Presenter) {
        let now = presenter.now();
        let values = self.selection.as_ref().and_then(|selection| selection.values(self.shown.as_ref()?, now));
        let write = self.keying(presenter).and_then(|keying| keying.pose_end(end));

        if self.write(write, presenter)
            && let (Some(selection), Some(shown), Some(values)) = (&mut self.selection, &self.shown, values)
        {
            selection.hold(&values, shown, now);
            if let Some(held) = &mut selection.held {
                held.is_written = true;
            }
        }
    }

    pub(super) fn remove_key(&mut self, presenter: &mut Presenter) {
        self.change_key(keying::without_key, presenter);
    }

    pub(super) fn ease_key(&mut self, presenter: &mut Presenter) {
        self.change_key(keying::next_easing, presenter);
    }

    /// It is the key that was clicked, or else the one at the playhead.
    fn change_key(&mut self, change: fn(&ShownShot, &Subject, Millis) -> Write, presenter: &mut Presenter) {
        let write = self.shown.as_ref().zip(self.selection.as_ref()).and_then(|(shown, selection)| {
            let key = selection.key.or_else(|| self.keying(presenter).ok()?.key())?;
            Some(change(shown, &selection.subject, key))
        });
        let no_key = || Problem::error(Code::NoLayer, "no key is selected").cure("click one, or go to it with , or .");
        self.write(write.ok_or_else(no_key), presenter);
    }

    pub(super) fn write_retiming(&mut self, retiming: &Retiming, presenter: &mut Presenter) {
        let Some(write) = retiming.write() else { return };
        let had_key = self.selection.as_ref().is_some_and(|selection| selection.key.is_some());
        let is_of_selection =
            had_key && self.panel.timeline.rows.get(retiming.index.row).is_some_and(|row| row.subject.is_some());

        if self.write(Ok(write), presenter)
            && let Some(selection) = self.selection.as_mut().filter(|_| is_of_selection)
        {
            selection.key = retiming.moved_key().map(|[_, to]| to);
        }
    }

    /// Tells the artist how it went, and gives whether it went well.
    fn write(&mut self, write: Result<Write, Problem>, presenter: &mut Presenter) -> bool {
        let outcome = write.and_then(|write| self.try_write(write, presenter));
        let is_written = outcome.is_ok();
        self.announce(outcome);
        is_written
    }

    fn try_write(
        &mut self,
        Write { place, change, what }: Write,
        presenter: &mut Presenter,
    ) -> Result<String, Problem> {
        let was_broken = !self.reloader.errors().is_empty();
        let Some(edit) = format::write_change(&place, &change)? else { return Ok("the file has that already".into()) };
        self.load_again(&edit.path, presenter);

        if let Some(error) = self.reloader.errors().first().filter(|_| !was_broken) {
            let breakage = format!("that would break the file: {}", error.one_line());
            edit.undo()?;
            self.load_again(&edit.path, presenter);

            // A picture that is damaged or missing comes to light as an error only when the content is loaded again.
            let is_to_blame = self.reloader.errors().is_empty();
            let reason = if is_to_blame { breakage } else { "nothing was written, as the content has an error".into() };
            return Err(Problem::error(Code::FailedWrite, reason));
        }

        self.history.add(edit, what.clone());
        Ok(format!("wrote {what}"))
    }

    /// At once, or a second write that follows quickly would find the file changed meanwhile.
    fn load_again(&mut self, file: &Path, presenter: &mut Presenter) {
        if self.reloader.load_changes(&[file.into()].into(), presenter) {
            self.after_reload(presenter);
        }
    }

    /// A change that is still in hand is taken back before any write is.
    pub(super) fn undo(&mut self, presenter: &mut Presenter) {
        let had_unwritten_changes = self.has_unwritten_changes();
        self.drop_pose();
        if !had_unwritten_changes {
            let step = self.history.undo();
            self.finish_step(step, ["undid", "undo"], presenter);
        }
    }

    pub(super) fn redo(&mut self, presenter: &mut Presenter) {
        self.drop_pose();
        let step = self.history.redo();
        self.finish_step(step, ["redid", "redo"], presenter);
    }

    fn finish_step(&mut self, step: Result<Option<Step>, Problem>, [did, verb]: [&str; 2], presenter: &mut Presenter) {
        let outcome = step.map(|step| match step {
            Some(Step { file, what }) => {
                self.load_again(&file, presenter);
                format!("{did} {what}")
            }
            None => format!("nothing to {verb}"),
        });
        self.announce(outcome);
    }
}
