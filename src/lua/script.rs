//! A running script, as the rest of the player sees it.

use super::call_state::CallState;
use super::chunks::ChunkFiles;
use super::heap::Heap;
use super::hung_calls::{self, Callee};
use super::lua_tree::LuaTree;
use super::sandbox::Sandbox;
use super::snapshot::{self, ScriptSnapshot, TakenSnapshot};
use super::thread::{LuaInterpreter, LuaThread};
use super::trees;
use super::values::to_lua;
use crate::model::{Value, Variables};
use crate::playback::{Callback, Command};
use crate::source::{Code, Problem, SourceFile};
use mlua::{Lua, Table};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A Lua file whose top level has run, and whose functions can be called.
pub(crate) struct Script {
    file: Arc<SourceFile>,
    files: Arc<ChunkFiles>,
    thread: LuaThread,
}

/// What a call asked for before it returned, or failed.
#[derive(Default)]
pub(crate) struct CallOutcome {
    pub commands: Vec<Command>,
    pub failure: Option<Problem>,
    /// Whether the call never returned, which leaves the script of no more use.
    pub is_stuck: bool,
}

impl Script {
    /// Runs a script's top level, and gives what that asked for.
    pub fn load(
        file: &Arc<SourceFile>,
        seed: u64,
        variables: &Variables,
        roots: &[PathBuf],
    ) -> Result<(Self, Vec<Command>), Problem> {
        let files = Arc::<ChunkFiles>::default();
        let thread = LuaThread::spawn(file.clone(), seed, files.clone())
            .map_err(|error| Problem::error(Code::Lua, format!("cannot start Lua: {error}")))?;
        let script = Self { file: file.clone(), files, thread };

        let file = file.clone();
        let outcome =
            script.collect_commands(Callee::TopLevel, variables, roots, move |sandbox| run_top_level(sandbox, &file));
        if let Some(mut problem) = outcome.failure {
            problem.message = format!("the script does not load: {}", problem.message);
            return Err(problem);
        }
        Ok((script, outcome.commands))
    }

    pub fn call(&self, callback: &Callback, variables: &Variables, roots: &[PathBuf]) -> CallOutcome {
        let callee = Callee::Function(callback.function.clone());
        let sent_callback = callback.clone();
        let path = self.file.path.clone();
        let mut outcome =
            self.collect_commands(callee, variables, roots, move |sandbox| run_callback(sandbox, sent_callback, &path));

        if let Some(problem) = &mut outcome.failure {
            problem.message = format!("the callback `{}` failed: {}", callback.function, problem.message);
        }
        outcome
    }

    /// Call this once it has loaded, if it is ever to be saved: a snapshot has what has changed since.
    pub fn remember_as_loaded(&self) {
        self.thread.run_own(|interpreter| {
            interpreter.loaded_heap.get_or_init(|| Heap::of(&interpreter.sandbox));
        });
    }

    pub fn snapshot(&self) -> Result<TakenSnapshot, Problem> {
        let taken = self.thread.run_own(|LuaInterpreter { sandbox, loaded_heap, .. }| {
            let loaded = loaded_heap.get()?.as_ref().map_err(Clone::clone);
            Some(
                loaded
                    .and_then(|loaded| snapshot::take(sandbox, loaded))
                    .map_err(|error| sandbox.problem(&error, None)),
            )
        });

        taken.flatten().unwrap_or_else(|| Err(self.hang("it hung earlier"))).map_err(|problem| {
            let message = format!("`{}` cannot be saved: {}", self.file.path.display(), problem.message);
            Problem::error(Code::Save, message).cure("keep less in its tables")
        })
    }

    /// Brings a script that has just loaded to a snapshot. Whatever its modules ask for has been done once already.
    pub fn restore(&self, saved: &ScriptSnapshot, variables: &Variables, roots: &[PathBuf]) -> Result<(), Problem> {
        let saved = saved.clone();
        let restore =
            move |sandbox: &Sandbox| snapshot::restore(sandbox, &saved).map_err(|error| sandbox.problem(&error, None));
        let Some(problem) = self.collect_commands(Callee::Restoring, variables, roots, restore).failure else {
            return Ok(());
        };
        let message = format!("the state does not suit `{}`: {}", self.file.path.display(), problem.message);
        Err(Problem::error(Code::Save, message))
    }

    /// Calls a function with an actor for each of these ids, and gives the tree that it returns.
    pub fn tree(&self, function: &str, actor_ids: Vec<String>) -> Result<LuaTree, Problem> {
        let callee = Callee::Function(function.into());
        self.refuse_if_it_has_hung(&callee)?;
        let function = function.to_owned();
        self.run(callee, move |interpreter| trees::build(&interpreter.sandbox, &function, actor_ids))?
    }

    /// If the script has no function of this name, gives the cure for that.
    pub fn cure_for_missing_function(&self, name: &str) -> Option<String> {
        let name = name.to_owned();
        self.thread.run(move |interpreter| interpreter.sandbox.function(&name).err()).flatten()
    }

    /// The script and the files that it has required so far.
    pub fn files(&self) -> Vec<Arc<SourceFile>> {
        self.files.all()
    }

    /// Makes a call, and gathers what it asks of the player through the `cutscene` table.
    fn collect_commands(
        &self,
        callee: Callee,
        variables: &Variables,
        roots: &[PathBuf],
        call: impl FnOnce(&Sandbox) -> Result<(), Problem> + Send + 'static,
    ) -> CallOutcome {
        if let Err(problem) = self.refuse_if_it_has_hung(&callee) {
            return CallOutcome { commands: Vec::new(), failure: Some(problem), is_stuck: false };
        }

        let call_state = CallState::new(variables.clone(), roots.into());
        let answer = self.run(callee, move |interpreter| {
            interpreter.call_state.replace(call_state);
            let failure = call(&interpreter.sandbox).err();
            CallOutcome { commands: take_commands(interpreter), failure, is_stuck: false }
        });
        answer.unwrap_or_else(|problem| CallOutcome { commands: Vec::new(), failure: Some(problem), is_stuck: true })
    }

    /// Runs a job on the script's thread, and fails if it is stuck there.
    fn run<T: Send + 'static>(
        &self,
        callee: Callee,
        job: impl FnOnce(&LuaInterpreter) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let Some(answer) = self.thread.run(job) else {
            hung_calls::add(callee, self.files());
            return Err(self.hang("it did not return within 3 seconds"));
        };
        Ok(answer)
    }

    fn refuse_if_it_has_hung(&self, callee: &Callee) -> Result<(), Problem> {
        if hung_calls::contains(callee, &self.file) {
            return Err(self.hang("it hung earlier, and is not run again until the script is edited"));
        }
        Ok(())
    }

    fn hang(&self, message: &str) -> Problem {
        let cure = "look for a costly string pattern, a huge string.rep or an endless __gc";
        Problem::error(Code::Lua, message).at(self.file.place(0..0)).cure(cure)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // Loading it again would set the same finaliser.
        if self.thread.close_gets_stuck() {
            hung_calls::add(Callee::TopLevel, self.files());
        }
    }
}

/// The commands of the call that has just ended, after the warnings about the files that it required.
fn take_commands(interpreter: &LuaInterpreter) -> Vec<Command> {
    let warnings = interpreter.sandbox.take_warnings();
    let commands = interpreter.call_state.take().into_commands();
    warnings.iter().map(|warning| Command::Warn(warning.one_line())).chain(commands).collect()
}

fn run_top_level(sandbox: &Sandbox, file: &Arc<SourceFile>) -> Result<(), Problem> {
    let chunk = sandbox.compile(file).map_err(|error| sandbox.problem(&error, None))?;
    chunk.call(()).map_err(|error| sandbox.problem(&error, Some(&chunk)))
}

fn run_callback(sandbox: &Sandbox, callback: Callback, script_path: &Path) -> Result<(), Problem> {
    let function = sandbox.function(&callback.function).map_err(|cure| {
        Problem::error(Code::Lua, format!("`{}` has no such function", script_path.display())).cure(cure)
    })?;

    let to_problem = |error| sandbox.problem(&error, Some(&function));
    let argument = callback_argument(sandbox.lua(), callback).map_err(to_problem)?;
    function.call(argument).map_err(to_problem)
}

fn callback_argument(lua: &Lua, callback: Callback) -> mlua::Result<Table> {
    let table = lua.create_table_from([("id", callback.id), ("speaker", callback.speaker), ("text", callback.text)])?;
    let time = to_lua(lua, Value::Number(callback.time.0.round()))?;
    table.set("time", time)?;
    table.set("skipped", callback.skipped)?;
    Ok(table)
}
