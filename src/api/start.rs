//! Starting or restoring a run.

use super::run::{checked_time, variable_value};
use super::{Error, Library, Run};
use crate::loading::{self, Needs};
use crate::model::Variables;
use crate::present::SavedState;
use crate::session::SessionSetup;
use crate::source::names;
use serde_json::Value as Json;
use std::time::Duration;

/// How a run is to start. Begin with `Start::default()`, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Start {
    /// The dice.
    pub seed: u64,
    /// An object with the variables' starting values, such as [`Run::variables`] gives, or `null`.
    pub variables: Json,
    /// What comes before this time is played unreported, with a second for each confirm and the first of any options.
    pub at: Duration,
    /// Whether a key or the pointer may skip, in place of what the content says.
    pub skippable: Option<bool>,
}

impl Library {
    /// Starts a run. The same content, seed and calls always give the same run.
    pub fn play(&self, id: &str, seed: u64) -> Result<Run, Error> {
        self.start(id, &Start { seed, ..Start::default() })
    }

    /// The same, with more to say. One frame of a run that starts part of the way in makes a thumbnail.
    pub fn start(&self, id: &str, start: &Start) -> Result<Run, Error> {
        let entry = self.content.find(id).map_err(Error::of)?;
        let checked = loading::preflight(&self.content, entry, Needs::PICTURES).map_err(Error::of)?;
        let setup = SessionSetup::new(checked, start.seed, starting_variables(&start.variables)?);
        Run::start(self.clone(), SessionSetup { skippable: start.skippable, ..setup }, checked_time(start.at)?)
    }

    /// Goes on from a state that [`Run::save`] or the protocol's `save` gave.
    pub fn restore(&self, state: &str) -> Result<Run, Error> {
        let state = SavedState::from_text(state).map_err(Error::of)?;
        Run::restore(self.with_seed(state.seed().unwrap_or_default())?, state)
    }
}

fn starting_variables(json: &Json) -> Result<Variables, Error> {
    if !json.is_null() && !json.is_object() {
        return Err(Error::of_usage("`variables` should be an object"));
    }

    let mut variables = Variables::default();
    for (name, value) in json.as_object().into_iter().flatten() {
        if let Some(value) = variable_value(name, value)? {
            variables.set(&names::composed(name), value);
        }
    }
    Ok(variables)
}
