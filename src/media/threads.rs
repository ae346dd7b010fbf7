//! What work in the background needs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

/// Tells whoever sleeps that work on another thread is done.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// For where nobody sleeps.
pub(crate) fn no_waker() -> Waker {
    Arc::new(|| {})
}

/// Lowers this thread's priority, where a thread has one of its own to lower.
pub(crate) fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer, and on Linux touches the calling thread alone.
    unsafe {
        libc::nice(10);
    }
}

/// Work on a thread of its own. Dropping it waits for the work, since a driver may crash if the process exits under it.
pub(crate) struct Task<T> {
    thread: Option<JoinHandle<T>>,
    is_done: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    /// `waker` is called once `is_done` holds.
    pub fn spawn(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let is_done = Arc::<AtomicBool>::default();
        let notice = DoneNotice { is_done: is_done.clone(), waker: waker.clone() };
        let thread = std::thread::spawn(move || {
            let _notice = notice;
            work()
        });
        Self { thread: Some(thread), is_done }
    }

    pub fn is_done(&self) -> bool {
        self.is_done.load(Ordering::SeqCst)
    }

    /// Waits for the work. Gives nothing if it panicked.
    pub fn finish(mut self) -> Option<T> {
        self.thread.take()?.join().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Tells that work is over as it is dropped, which it is even by a panic.
struct DoneNotice {
    is_done: Arc<AtomicBool>,
    waker: Waker,
}

impl Drop for DoneNotice {
    fn drop(&mut self) {
        self.is_done.store(true, Ordering::SeqCst);
        (self.waker)();
    }
}
