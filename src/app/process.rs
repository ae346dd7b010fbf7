//! What the executable asks of its own process. A game that uses the library keeps its own ways.

/// Call this before any other thread is started.
pub(super) fn prepare() {
    quieten_mesa();
    keep_large_blocks_apart();
}

/// Without a runtime folder, Mesa's layer for choosing a GPU fails to reach Wayland and prints two lines that look
/// like errors of ours.
fn quieten_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// Once it has freed one picture, glibc would put the next ones on its heaps, where each decoding thread's stays
/// after use. With a fixed threshold they go back to the system.
fn keep_large_blocks_apart() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the calls take no pointer.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        // What one frame allocates is kept for the next.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

/// glibc keeps what has been freed for the process's own later use, unless it is asked.
pub(super) fn give_back_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and frees nothing that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}
