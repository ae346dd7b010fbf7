//! The thread that a script lives on. No hook fires inside Lua's C functions, so a call that is stuck in one cannot
//! be ended: the player can only stop waiting for it.

use super::call_state::SharedCallState;
use super::chunks::ChunkFiles;
use super::heap::Heap;
use super::sandbox::Sandbox;
use super::{api, trees};
use crate::source::SourceFile;
use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;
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
    /// The script as it was once it had loaded, if it is ever to be saved.
    pub loaded_heap: OnceCell<mlua::Result<Heap>>,
}

impl LuaInterpreter {
    fn new(script: &Arc<SourceFile>, seed: u64, files: Arc<ChunkFiles>) -> mlua::Result<Self> {
        let sandbox = Sandbox::new(script, seed, files)?;
        let call_state = SharedCallState::default();
        api::install(sandbox.lua(), &call_state, script.place(0..0))?;
        trees::install(sandbox.lua())?;
        Ok(Self { sandbox, call_state, loaded_heap: OnceCell::new() })
    }
}

/// The handle through which a script's thread is given jobs.
pub(super) struct LuaThread {
    jobs: mpsc::Sender<LuaJob>,
    thread: JoinHandle<()>,
    /// Is told when the thread has closed its Lua state, which runs the script's finalisers.
    closed: Mutex<mpsc::Receiver<()>>,
    is_stuck: AtomicBool,
}

impl LuaThread {
    pub fn spawn(script: Arc<SourceFile>, seed: u64, files: Arc<ChunkFiles>) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<LuaJob>();
        let (tell_closed, closed) = mpsc::channel();
        let builder = std::thread::Builder::new().name("lua".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn(move || {
            let Ok(interpreter) = LuaInterpreter::new(&script, seed, files) else { return };
            for job in queue {
                job(&interpreter);
            }
            drop(interpreter);
            let _ = tell_closed.send(());
        })?;
        Ok(Self { jobs, thread, closed: Mutex::new(closed), is_stuck: AtomicBool::new(false) })
    }

    /// Runs a job on the thread, and gives its answer if that comes in time.
    pub fn run<T: Send + 'static>(&self, job: impl FnOnce(&LuaInterpreter) -> T + Send + 'static) -> Option<T> {
        self.wait_for(&self.send(job))
    }

    /// The same for a job that runs none of the script's code, and so is waited for however long it takes.
    pub fn run_own<T: Send + 'static>(&self, job: impl FnOnce(&LuaInterpreter) -> T + Send + 'static) -> Option<T> {
        let without_finalisers = |interpreter: &LuaInterpreter| {
            let lua = interpreter.sandbox.lua();
            let was_collecting = lua.gc_is_running();
            lua.gc_stop();
            let answer = job(interpreter);
            if was_collecting {
                lua.gc_restart();
            }
            answer
        };
        if self.is_stuck.load(Relaxed) { None } else { self.send(without_finalisers).recv().ok() }
    }

    fn send<T: Send + 'static>(&self, job: impl FnOnce(&LuaInterpreter) -> T + Send + 'static) -> mpsc::Receiver<T> {
        let (reply, answers) = mpsc::channel();

        // Sending fails only when the other side has gone, and then there is no answer either way.
        let _ = self.jobs.send(Box::new(move |interpreter| {
            interpreter.sandbox.reset_instruction_limit();
            let _ = reply.send(job(interpreter));
        }));
        answers
    }

    /// Ends the thread, and tells whether it has got stuck in doing so.
    pub fn close_gets_stuck(&mut self) -> bool {
        self.jobs = mpsc::channel().0;
        let closed = self.closed.lock().unwrap_or_else(PoisonError::into_inner);
        !self.is_stuck.load(Relaxed) && self.wait_for(&closed).is_none()
    }

    fn wait_for<T>(&self, answers: &mpsc::Receiver<T>) -> Option<T> {
        let answer = (0..WAIT_SLICES).find_map(|_| answers.recv_timeout(WAIT_SLICE).ok());
        if answer.is_none() {
            self.is_stuck.store(true, Relaxed);
            run_only_when_idle(&self.thread);
        }
        answer
    }
}

/// Leaves a thread only the time that nothing else wants, so that one which spins for good does not slow the game.
#[cfg(unix)]
fn run_only_when_idle(thread: &JoinHandle<()>) {
    use std::os::unix::thread::JoinHandleExt;

    #[cfg(target_os = "linux")]
    let policy = libc::SCHED_IDLE;
    #[cfg(not(target_os = "linux"))]
    let policy = libc::SCHED_OTHER;

    // SAFETY: the handle keeps the thread's id valid, and all zeros are a valid `sched_param`.
    unsafe {
        let mut least: libc::sched_param = std::mem::zeroed();
        least.sched_priority = libc::sched_get_priority_min(policy);
        libc::pthread_setschedparam(thread.as_pthread_t() as libc::pthread_t, policy, &least);
    }
}

#[cfg(windows)]
fn run_only_when_idle(thread: &JoinHandle<()>) {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Foundation::HANDLE;
    use windows_sys::Win32::System::Threading::{SetThreadPriority, THREAD_PRIORITY_IDLE};

    // SAFETY: the handle is open for as long as it is borrowed.
    unsafe { SetThreadPriority(thread.as_raw_handle() as HANDLE, THREAD_PRIORITY_IDLE) };
}
