//! The Lua scripts of one run.

use crate::lua::{CallOutcome, Script};
use crate::model::{Entry, FileContext, Library, Variables};
use crate::playback::{Callback, Command};
use crate::source::{Problem, Problems, Report, SourceFile};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Scripts {
    scripts: Vec<Loaded>,
    seed: u64,
}

struct Loaded {
    file: Arc<SourceFile>,
    context: Arc<FileContext>,
    running: Option<Script>,
    /// Functions that never returned. Each call of one would leave another thread spinning.
    stuck: Vec<String>,
}

impl Scripts {
    /// Reads the scripts of an entry and of all that it can start.
    pub fn read(library: &Library, entry: &Arc<Entry>, seed: u64, report: &Report) -> Result<Self, Problems> {
        let mut scripts = Self { scripts: Vec::new(), seed };
        for context in library.reachable_from(entry).into_iter().map(|entry| &entry.context) {
            let Some(script) = &context.script else { continue };
            report.extend(script.problem.as_deref().cloned());
            if let Some(path) = script.file.as_ref().filter(|path| scripts.find(path).is_none()) {
                let file = SourceFile::read(path, report)?;
                scripts.scripts.push(Loaded { file, context: context.clone(), running: None, stuck: Vec::new() });
            }
        }
        Ok(scripts)
    }

    fn find(&mut self, path: &Path) -> Option<&mut Loaded> {
        self.scripts.iter_mut().find(|loaded| loaded.file.path == path)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.scripts
            .iter()
            .filter_map(|loaded| loaded.running.as_ref())
            .flat_map(Script::files)
            .map(|file| file.path.clone())
            .collect()
    }

    /// Starts every script afresh, and gives what their top levels asked for.
    pub fn restart(&mut self, variables: &Variables) -> Result<Vec<Command>, Problem> {
        let mut commands = Vec::new();
        for loaded in &mut self.scripts {
            let (script, asked) = Script::load(&loaded.file, self.seed, variables, &loaded.context.roots)?;
            loaded.running = Some(script);
            commands.extend(asked);
        }
        Ok(commands)
    }

    /// What a callback asks for; a failure becomes a warning. With no script, callbacks are the game's business.
    pub fn call(&mut self, entry: &Entry, callback: &Callback, variables: &Variables) -> Vec<Command> {
        let seed = self.seed;
        let Some(loaded) = entry.context.script.as_ref().and_then(|script| self.find(script.file.as_ref()?)) else {
            return Vec::new();
        };
        let Some(script) = loaded.running.as_ref().filter(|_| !loaded.stuck.contains(&callback.function)) else {
            return vec![Command::Warn(format!(
                "the callback `{}` was not called, since the script hung earlier",
                callback.function
            ))];
        };
        let CallOutcome { mut commands, failure, stuck } = script.call(callback, variables, &entry.context.roots);
        if stuck {
            loaded.stuck.push(callback.function.clone());
            loaded.running =
                Script::load(&loaded.file, seed, variables, &loaded.context.roots).ok().map(|(script, _)| script);
        }
        commands.extend(failure.map(|problem| Command::Warn(problem.one_line())));
        commands
    }
}
