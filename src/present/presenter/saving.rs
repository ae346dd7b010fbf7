//! The state that a game keeps in a save of its own.

use super::{Presenter, StartClock};
use crate::compose::MenuPosition;
use crate::format::state;
use crate::loading::{self, Needs};
use crate::model::{Library, Variables};
use crate::playback::Dice;
use crate::session::{Driver, SessionSetup, SessionSnapshot};
use crate::source::{Problem, Problems};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedState {
    /// What each start's dice begin as, unless they are fresh each time. An arc's trees were built with it too.
    seed: Option<Dice>,
    /// The variables, if nothing was playing.
    pub variables: Variables,
    session: Option<SessionSnapshot>,
    menu: MenuPosition,
    /// How far the backlog was scrolled, if it was open.
    backlog: Option<usize>,
}

impl SavedState {
    pub fn from_text(text: &str) -> Result<Self, Problem> {
        serde_json::from_value(state::from_text(text)?).map_err(state::damaged)
    }

    pub fn seed(&self) -> Option<u64> {
        self.seed.map(|Dice(seed)| seed)
    }

    /// Takes out the session, if one was playing. Fails if the library cannot play it.
    pub fn take_setup(&mut self, library: &Arc<Library>, needs: Needs) -> Result<Option<SessionSetup>, Problems> {
        let Some(snapshot) = self.session.take() else { return Ok(None) };
        let id = snapshot.id().ok_or_else(|| state::damaged("its runs cannot be"))?;
        let checked = loading::preflight(library, library.find(id)?, needs)?;
        Ok(Some(SessionSetup::restoring(checked, snapshot)))
    }
}

impl Presenter {
    /// `idle_variables` count if nothing plays. What cannot be kept of a script is told in a warning.
    pub fn save(&mut self, idle_variables: &Variables, seed: Option<u64>) -> Result<String, Problem> {
        let mut warnings = Vec::new();
        let session = self.playing_session().map(|session| session.snapshot(|warning| warnings.push(warning)));
        let state = SavedState {
            seed: seed.map(Dice),
            variables: if session.is_some() { Variables::default() } else { idle_variables.clone() },
            session: session.transpose()?,
            menu: self.controls.ui().menu,
            backlog: self.controls.ui().backlog,
        };

        let text = state::to_text(&serde_json::to_value(state).map_err(state::damaged)?)?;
        self.warn_of(&warnings);
        Ok(text)
    }

    /// `driver` has the session that was taken out of the state.
    pub fn restore(&mut self, state: &SavedState, driver: Driver, start_clock: StartClock) {
        self.start(driver, start_clock);
        if let Some(driver) = &self.driver {
            self.controls.restore(state.menu, state.backlog, driver.session());
        }
    }
}
