//! What `play` does with the events of its session, with or without `--watch`.

use super::save_file::SaveFile;
use super::terminal;
use crate::model::Millis;
use crate::playback::Event;
use crate::present::Presenter;
use crate::source::Problem;

/// Passes events on to the save file, to stderr and to stdout.
#[derive(Clone)]
pub(super) struct Reporter {
    pub save_file: SaveFile,
    /// Whether events go to stdout.
    pub prints_events: bool,
    /// The moment from which nothing is told.
    pub until: Millis,
}

impl Reporter {
    /// Takes the events so far. It writes the save, tells the warnings, and prints the events if that was asked for.
    pub fn report(&self, presenter: &mut Presenter) -> Result<(), Problem> {
        for event in presenter.take_events() {
            let event = self.save_file.note_or_warn(event);
            if !self.until.is_due(event.at) {
                self.tell(&event)?;
            }
        }
        Ok(())
    }

    fn tell(&self, event: &Event) -> Result<(), Problem> {
        if let Some(warning) = event.warning() {
            terminal::tell(&warning);
        }
        match event.to_json() {
            Some(json) if self.prints_events => terminal::print(format!("{json}\n")),
            _ => Ok(()),
        }
    }
}
