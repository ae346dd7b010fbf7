//! The Lua scripts of one session.

use super::SessionSetup;
use super::snapshot::ScriptsSnapshot;
use crate::lua::{self, CallOutcome, Script, TakenSnapshot};
use crate::model::{Entry, FileContext, Variables};
use crate::playback::{Callback, Command};
use crate::source::{Code, Problem, Problems, Report, SourceFile, names};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct LuaScripts {
    slots: Vec<LuaSlot>,
    seed: u64,
    can_be_saved: bool,
    /// The variables that the top levels ran with.
    loaded_with: Variables,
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
        let mut scripts = Self { seed: setup.seed, can_be_saved: setup.can_be_saved, ..Self::default() };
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
        self.loaded_with = variables.clone();
        let mut commands = Vec::new();
        for slot in &mut self.slots {
            commands.extend(slot.restart(self.seed, variables, self.can_be_saved)?);
        }
        Ok(commands)
    }

    /// `warn` is told of each script that holds something which a snapshot cannot keep.
    pub fn snapshot(&self, mut warn: impl FnMut(Problem)) -> Result<ScriptsSnapshot, Problem> {
        let mut scripts = Vec::new();
        for slot in &self.slots {
            let Some(script) = &slot.running else { continue };
            let TakenSnapshot { snapshot, left_out } = script.snapshot()?;
            if let Some(name) = left_out {
                warn(slot.cannot_keep(&name));
            }
            scripts.push((slot.name(), snapshot));
        }

        let loaded_with = if scripts.is_empty() { Variables::default() } else { self.loaded_with.clone() };
        Ok(ScriptsSnapshot { loaded_with, scripts })
    }

    /// Starts every script afresh, unheard, and brings it to a snapshot. `variables` are those of the saved moment.
    pub fn restore(&mut self, saved: &ScriptsSnapshot, variables: &Variables) -> Result<(), Problem> {
        lua::without_printing(|| {
            self.restart(if saved.scripts.is_empty() { variables } else { &saved.loaded_with })?;

            let mut unused: Vec<_> = saved.scripts.iter().collect();
            for slot in &self.slots {
                if let Some(index) = unused.iter().position(|(name, _)| *name == slot.name())
                    && let Some(script) = &slot.running
                {
                    let (_, snapshot) = unused.remove(index);
                    script.restore(snapshot, variables, &slot.context.asset_roots())?;
                }
            }
            Ok(())
        })
    }

    /// What a callback asks for; a failure becomes a warning. With no script, callbacks are the game's business.
    pub fn call(&mut self, entry: &Entry, callback: &Callback, variables: &Variables) -> Vec<Command> {
        let Self { seed, can_be_saved, .. } = *self;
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
            let _ = slot.restart(seed, variables, can_be_saved);
        }
        commands.extend(failure.map(|problem| Command::Warn(problem.one_line())));
        commands
    }
}

impl LuaSlot {
    /// Gives what the script's top level asked for.
    fn restart(&mut self, seed: u64, variables: &Variables, can_be_saved: bool) -> Result<Vec<Command>, Problem> {
        self.running = None;
        let (script, commands) = Script::load(&self.file, seed, variables, &self.context.asset_roots())?;
        if can_be_saved {
            script.remember_as_loaded();
        }
        self.running = Some(script);
        Ok(commands)
    }

    fn name(&self) -> String {
        names::caseless(&self.file.path.file_name().unwrap_or_default().to_string_lossy())
    }

    fn cannot_keep(&self, name: &str) -> Problem {
        let script = self.file.path.display();
        let message =
            format!("`{name}` in `{script}` is not saved: it is a coroutine, or a function that a callback made");
        Problem::warning(Code::Save, message)
            .cure("keep what must last in tables, and make functions as the script loads")
    }
}
