//! A running script. It lives on a thread of its own: no hook fires inside Lua's C functions, so a call that is
//! stuck in one can only be walked away from.

use super::api::{self, CallState};
use super::sandbox::Sandbox;
use super::trees;
use crate::model::{Value, Variables};
use crate::playback::{Callback, Command};
use crate::source::{Code, Problem, SourceFile, names};
use mlua::Function;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// Waited in slices, so that a stall of the whole process uses up one of them and not all.
const PATIENCE: (u32, Duration) = (30, Duration::from_millis(100));
/// Lua's own limit on nested C calls needs more than a thread's usual stack.
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce(&Machine) + Send>;

pub(crate) struct Script {
    file: Arc<SourceFile>,
    jobs: mpsc::Sender<Job>,
}

pub(super) struct Machine {
    pub sandbox: Sandbox,
    call_state: Rc<RefCell<CallState>>,
}

/// What a call asked for before it returned, or failed.
#[derive(Default)]
pub(crate) struct CallOutcome {
    pub commands: Vec<Command>,
    pub failure: Option<Problem>,
    /// The call never returned, and the script is of no more use.
    pub stuck: bool,
}

impl Script {
    /// Runs a script's top level, and gives what that asked for.
    pub fn load(
        file: &Arc<SourceFile>,
        seed: u64,
        variables: &Variables,
        roots: &[PathBuf],
    ) -> Result<(Self, Vec<Command>), Problem> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let source = file.clone();
        let thread = std::thread::Builder::new().name("lua".into()).stack_size(STACK_BYTES).spawn(move || {
            let (Ok(sandbox), call_state) = (Sandbox::new(&source, seed), Rc::default()) else { return };
            if api::install(&sandbox.lua, &call_state, source.place(0..0))
                .and_then(|()| trees::install(&sandbox.lua))
                .is_ok()
            {
                let machine = Machine { sandbox, call_state };
                queue.into_iter().for_each(|job| job(&machine));
            }
        });
        thread.map_err(|error| Problem::error(Code::Lua, format!("cannot start Lua: {error}")))?;
        let (script, source) = (Self { file: file.clone(), jobs }, file.clone());
        let outcome = script.perform(variables, roots, move |sandbox| {
            let chunk = sandbox.compile(&source).map_err(|error| sandbox.problem(&error, None))?;
            chunk.call(()).map_err(|error| sandbox.problem(&error, Some(&chunk)))
        });
        match outcome.failure {
            Some(problem) => {
                Err(Problem { message: format!("the script does not load: {}", problem.message), ..problem })
            }
            None => Ok((script, outcome.commands)),
        }
    }

    pub fn call(&self, callback: &Callback, variables: &Variables, roots: &[PathBuf]) -> CallOutcome {
        let (name, callback, path) = (callback.function.clone(), callback.clone(), self.file.path.clone());
        let mut outcome = self.perform(variables, roots, move |sandbox| {
            let function = function(sandbox, &callback.function).map_err(|cure| {
                Problem::error(Code::Lua, format!("`{}` has no such function", path.display())).cure(cure)
            })?;
            let called = argument(&sandbox.lua, callback).and_then(|argument| function.call(argument));
            called.map_err(|error| sandbox.problem(&error, Some(&function)))
        });
        if let Some(problem) = &mut outcome.failure {
            problem.message = format!("the callback `{name}` failed: {}", problem.message);
        }
        outcome
    }

    /// If there is no such function, the cure for that.
    pub fn lacks(&self, name: &str) -> Option<String> {
        let name = name.to_owned();
        self.ask(move |machine| function(&machine.sandbox, &name).err()).ok()?
    }

    /// The script and the files that it has required so far.
    pub fn files(&self) -> Vec<Arc<SourceFile>> {
        self.ask(|machine| machine.sandbox.files()).unwrap_or_else(|_| vec![self.file.clone()])
    }

    fn perform(
        &self,
        variables: &Variables,
        roots: &[PathBuf],
        work: impl FnOnce(&Sandbox) -> Result<(), Problem> + Send + 'static,
    ) -> CallOutcome {
        let call_state = CallState::new(variables.clone(), roots.into());
        let answer = self.ask(move |machine| {
            machine.call_state.replace(call_state);
            let failure = work(&machine.sandbox).err();
            let warnings = machine.sandbox.warnings.take().into_iter().map(|warning| Command::Warn(warning.one_line()));
            CallOutcome {
                commands: warnings.chain(machine.call_state.take().commands).collect(),
                failure,
                stuck: false,
            }
        });
        answer.unwrap_or_else(|problem| CallOutcome { commands: Vec::new(), failure: Some(problem), stuck: true })
    }

    pub(super) fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Machine) -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let (reply, answer) = mpsc::channel();
        let _ = self.jobs.send(Box::new(move |machine| {
            machine.sandbox.refill();
            let _ = reply.send(job(machine));
        }));
        (0..PATIENCE.0).find_map(|_| answer.recv_timeout(PATIENCE.1).ok()).ok_or_else(|| {
            let problem = Problem::error(Code::Lua, "it did not return within 3 seconds").at(self.file.place(0..0));
            problem.cure("look for a costly string pattern, a huge string.rep or an endless __gc")
        })
    }
}

/// A global function, or else the cure for its absence.
pub(super) fn function(sandbox: &Sandbox, name: &str) -> Result<Function, String> {
    let globals = sandbox.lua.globals();
    globals.raw_get(name).map_err(|_| {
        let own = globals.pairs::<mlua::Value, mlua::Value>().flatten().filter(|(_, value)| {
            value.as_function().and_then(|function| function.info().short_src).is_some_and(|file| file.starts_with('#'))
        });
        let mut known: Vec<_> = own.filter_map(|(name, _)| Some(name.as_string()?.to_string_lossy())).collect();
        known.sort();
        match names::nearest(name, known.iter().map(String::as_str)) {
            _ if name.contains('(') => "give the function's name alone, with no brackets".into(),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add `function {name}() ... end`, without `local`"),
        }
    })
}

fn argument(lua: &mlua::Lua, callback: Callback) -> mlua::Result<mlua::Table> {
    let table = lua.create_table_from([("id", callback.id), ("speaker", callback.speaker), ("text", callback.text)])?;
    table.set("time", api::to_lua(lua, Value::Number(callback.time.0.round()))?)?;
    table.set("skipped", callback.skipped)?;
    Ok(table)
}
