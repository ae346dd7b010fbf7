//! The thread that a script lives on. No hook fires inside Lua's C functions, so a call that is stuck in one cannot
//! be ended: the player can only stop waiting for it.

use super::call_state::SharedCallState;
use super::sandbox::Sandbox;
use super::{api, trees};
use crate::source::SourceFile;
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// An answer is waited for in slices, so that a stall of the whole process uses up one of them and not all.
const WAIT_SLICES: u32 = 30;
const WAIT_SLICE: Duration = Duration::from_millis(100);
/// Lua's own limit on nested C calls needs more than a thread's usual stack.
const STACK_BYTES: usize = 16 << 20;

type LuaJob = Box<dyn FnOnce(&LuaInterpreter) + Send>;

/// A sandbox with the player's functions in it. It never leaves its thread.
pub(super) struct LuaInterpreter {
    pub sandbox: Sandbox,
    pub call_state: SharedCallState,
}

impl LuaInterpreter {
    fn new(script: &Arc<SourceFile>, seed: u64) -> mlua::Result<Self> {
        let sandbox = Sandbox::new(script, seed)?;
        let call_state = SharedCallState::default();
        api::install(sandbox.lua(), &call_state, script.place(0..0))?;
        trees::install(sandbox.lua())?;
        Ok(Self { sandbox, call_state })
    }
}

/// The handle through which a script's thread is given jobs. The thread ends when this is dropped.
pub(super) struct LuaThread {
    jobs: mpsc::Sender<LuaJob>,
}

impl LuaThread {
    pub fn spawn(script: Arc<SourceFile>, seed: u64) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<LuaJob>();
        let builder = std::thread::Builder::new().name("lua".into()).stack_size(STACK_BYTES);
        builder.spawn(move || {
            let Ok(interpreter) = LuaInterpreter::new(&script, seed) else { return };
            for job in queue {
                job(&interpreter);
            }
        })?;
        Ok(Self { jobs })
    }

    /// Runs a job on the thread, and gives its answer if that comes in time.
    pub fn run<T: Send + 'static>(&self, job: impl FnOnce(&LuaInterpreter) -> T + Send + 'static) -> Option<T> {
        let (reply, answers) = mpsc::channel();

        // Sending fails only when the other side has gone, and then there is no answer either way.
        let _ = self.jobs.send(Box::new(move |interpreter| {
            interpreter.sandbox.reset_instruction_limit();
            let _ = reply.send(job(interpreter));
        }));

        (0..WAIT_SLICES).find_map(|_| answers.recv_timeout(WAIT_SLICE).ok())
    }
}
