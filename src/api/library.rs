//! Loading content, and the settings that its runs begin with.

use super::Error;
use crate::format::{GameOptions, LoadOptions};
use crate::source::Problem;
use crate::source::languages::Language;
use crate::{loading, model, session};
use serde_json::Value as Json;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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

    pub(super) fn with_seed(&self, seed: u64) -> Result<Self, Error> {
        let mut library = Self { seed, ..self.clone() };
        if seed != self.seed {
            let options = load_options(&self.options.language, seed);
            library.content = loading::reseeded(&self.content, &options).map_err(Error::of)?;
        }
        Ok(library)
    }
}

fn load_options(language: &Option<Language>, seed: u64) -> LoadOptions {
    LoadOptions { language: language.clone(), seed, ..LoadOptions::default() }
}
