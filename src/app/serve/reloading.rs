//! `serve --watch`: what is saved takes effect inside the running game.

use super::server::Server;
use crate::app::watch::{IfEntryIsGone, Reloader, WatchedContent};
use crate::model::Millis;
use crate::present::Presenter;
use crate::source::Problem;
use serde_json::json;
use std::collections::BTreeSet;

impl Server<'_> {
    /// Call this when other files have come into use.
    pub fn follow_content(&mut self, presenter: &Presenter) {
        if !self.arguments.watch {
            return;
        }

        let library = self.content.library();
        let watched = WatchedContent {
            paths: self.content.named_paths().to_vec(),
            options: self.content.options.clone(),
            if_entry_is_gone: IfEntryIsGone::Refuse,
        };
        match &mut self.reloader {
            Some(reloader) => reloader.follow_content(watched, library, presenter),
            None => self.reloader = Some(Reloader::new(watched, library, presenter, self.waker.clone())),
        }
    }

    /// Loads whatever has been saved, and gives how soon to look again.
    pub fn reload(&mut self, presenter: &mut Presenter) -> Millis {
        let Some(reloader) = &mut self.reloader else { return Millis::NEVER };
        // An edit must not bring back what the game knows to be over.
        presenter.forget_finished_session();
        let open_before = presenter.session().map(|session| session.player().entries()).unwrap_or_default();

        reloader.follow_session(presenter);
        let reload = reloader.load_changed_files(presenter);
        let wake_in = reloader.wake_in();
        if reload.changed.is_empty() {
            return wake_in;
        }

        self.content.take_up(reloader.documents().to_vec());
        let first_error = reloader.errors().first().map(Problem::one_line);
        for path in &reload.changed {
            self.frames.refresh_file(&path.as_path().into());
        }
        self.frames.forget_safe_paths();
        self.update_sound(presenter);

        if let Some(driver) = presenter.driver() {
            // The listener never fails.
            let _ = driver.tell_runs_since(&open_before, &mut |event| {
                self.pass_on(event, presenter);
                Ok(())
            });
        }

        let files: BTreeSet<_> =
            reload.changed.iter().filter(|path| !path.is_dir()).map(|path| path.to_string_lossy()).collect();
        if let Some(error) = first_error {
            self.send_event("warning", json!({ "message": error }), presenter);
        } else if reload.has_replaced_session || !files.is_empty() {
            self.send_event("reloaded", json!({ "files": files }), presenter);
        }
        wake_in
    }
}
