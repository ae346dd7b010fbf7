//! The Lua scripts of one session.

use super::SessionSetup;
use crate::lua::{CallOutcome, Script};
use crate::model::{Entry, FileContext, Variables};
use crate::playback::{Callback, Command};
use crate::source::{Problem, Problems, Report, SourceFile};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct LuaScripts {
    slots: Vec<LuaSlot>,
    seed: u64,
    warnings: Vec<Problem>,
}

/// A Lua file, and the state that it is running in.
struct LuaSlot {
    file: Arc<SourceFile>,
    context: Arc<FileContext>,
    running: Option<Script>,
}

impl LuaScripts {
    /// Reads the scripts of an entry and of all that it can start.
    pub fn read(setup: &SessionSetup) -> Result<Self, Problems> {
        let report = Report::default();
        let mut scripts = Self { slots: Vec::new(), seed: setup.seed, warnings: Vec::new() };
        for Entry { context, .. } in setup.library.reachable_from(&setup.entry).into_iter().map(Arc::as_ref) {
            let Some(script) = &context.script else { continue };
            report.extend(script.problem.as_deref().cloned());
            if let Some(path) = &script.file
                && scripts.slot_of(path).is_none()
            {
                scripts.slots.push(LuaSlot {
                    file: SourceFile::read(path, &report)?,
                    context: context.clone(),
                    running: None,
                });
            }
        }

        scripts.warnings = report.finish()?;
        Ok(scripts)
    }

    fn slot_of(&mut self, path: &Path) -> Option<&mut LuaSlot> {
        self.slots.iter_mut().find(|slot| slot.file.path == path)
    }

    /// What was found wrong in reading the files.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The scripts' files, with those that they have required.
    pub fn files(&self) -> Vec<PathBuf> {
        let running = self.slots.iter().filter_map(|slot| slot.running.as_ref());
        running.flat_map(Script::files).map(|file| file.path.clone()).collect()
    }

    /// Starts every script afresh, and gives what their top levels asked for.
    pub fn restart(&mut self, variables: &Variables) -> Result<Vec<Command>, Problem> {
        let mut commands = Vec::new();
        for slot in &mut self.slots {
            commands.extend(slot.restart(self.seed, variables)?);
        }
        Ok(commands)
    }

    /// What a callback asks for; a failure becomes a warning. With no script, callbacks are the game's business.
    pub fn call(&mut self, entry: &Entry, callback: &Callback, variables: &Variables) -> Vec<Command> {
        let seed = self.seed;
        let path = entry.context.script.as_ref().and_then(|script| script.file.as_ref());
        let Some(slot) = path.and_then(|path| self.slot_of(path)) else { return Vec::new() };

        let function = &callback.function;
        let Some(script) = &slot.running else {
            let message = format!("the callback `{function}` was not called, since the script hung earlier");
            return vec![Command::Warn(message)];
        };

        let CallOutcome { mut commands, failure, is_stuck } =
            script.call(callback, variables, &entry.context.asset_roots());
        if is_stuck {
            // What its top level asks for has been done once already.
            let _ = slot.restart(seed, variables);
        }
        commands.extend(failure.map(|problem| Command::Warn(problem.one_line())));
        commands
    }
}

impl LuaSlot {
    /// Gives what the script's top level asked for.
    fn restart(&mut self, seed: u64, variables: &Variables) -> Result<Vec<Command>, Problem> {
        self.running = None;
        let (script, commands) = Script::load(&self.file, seed, variables, &self.context.asset_roots())?;
        self.running = Some(script);
        Ok(commands)
    }
}
