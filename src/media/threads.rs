//! What work in the background needs.

use std::sync::Arc;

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
