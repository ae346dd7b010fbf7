//! Loading content, and starting or restoring a run of it.

use super::run::{checked_time, variable_value};
use super::{Error, Run};
use crate::format::{GameOptions, LoadOptions};
use crate::loading::{self, Needs};
use crate::model::{self, Variables};
use crate::present::SavedState;
use crate::session::{self, SessionSetup};
use crate::source::languages::Language;
use crate::source::{Problem, names};
use serde_json::Value as Json;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Content of any format, by id, with the settings that its runs begin with.
#[derive(Clone)]
pub struct Library {
    pub(super) content: Arc<model::Library>,
    pub(super) options: GameOptions,
    /// What the trees of its arcs were built with.
    pub(super) seed: u64,
    /// What is wrong with the files of its folders that could not be loaded.
    left_out: Vec<Problem>,
}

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
    /// Reads files, or folders or packs of them. A fault in one entry is told only when that entry is played.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let mut left_out = Vec::new();
        let content = loading::load_library(&paths, &LoadOptions::default(), |warning| left_out.push(warning.clone()));
        Ok(Self { content: content.map_err(Error::of)?, options: GameOptions::default(), seed: 0, left_out })
    }

    /// The ids of all that can be played, in the order of the files.
    pub fn ids(&self) -> Vec<&str> {
        self.content.entries().map(|entry| entry.id.as_str()).collect()
    }

    /// An object for each of them, with its `id`, `kind` and `lengthMs`, as `cutscene list --json` prints it.
    pub fn list(&self) -> Vec<Json> {
        session::listed_entries(&self.content)
    }

    /// What was found wrong in loading, each as `cutscene check --json` prints it.
    pub fn warnings(&self) -> Vec<Json> {
        let findings = loading::findings_in(self.content.documents());
        self.left_out.iter().chain(&findings).map(Problem::to_json).collect()
    }

    /// Changes a setting, such as `textScale` or `language`, for the runs that are started or restored from now on.
    pub fn set_setting(&mut self, name: &str, value: impl Into<Json>) -> Result<(), Error> {
        let mut options = self.options.clone();
        options.change(name, &value.into()).map_err(Error::of_usage)?;
        if options.language != self.options.language {
            let in_language =
                loading::load_again(self.content.documents(), &load_options(&options.language, self.seed));
            self.content = in_language.map_err(Error::of)?;
        }
        self.options = options;
        Ok(())
    }

    /// An object with every setting.
    pub fn settings(&self) -> Json {
        self.options.to_json()
    }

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
        let mut library = Self { seed: state.seed().unwrap_or_default(), ..self.clone() };
        if library.seed != self.seed {
            let options = load_options(&self.options.language, library.seed);
            library.content = loading::reseeded(&self.content, &options).map_err(Error::of)?;
        }
        Run::restore(library, state)
    }
}

fn load_options(language: &Option<Language>, seed: u64) -> LoadOptions {
    LoadOptions { language: language.clone(), seed, ..LoadOptions::default() }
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
