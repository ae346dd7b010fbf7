//! What the executable asks of its own process. A game that uses the library keeps its own ways.

use crate::render;
use std::sync::Once;

/// Call this before any other thread is started.
pub(super) fn prepare() {
    quieten_mesa();
    pass_over_useless_drivers();
}

/// Without a runtime folder, Mesa's layer for choosing a GPU fails to reach Wayland and prints two lines that look
/// like errors of ours.
fn quieten_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// On a machine without a GPU, Vulkan's loader would still load Mesa's drivers for hardware, and keep them in memory.
fn pass_over_useless_drivers() {
    let is_chosen = std::env::vars_os().any(|(name, _)| name.to_string_lossy().starts_with("VK_LOADER_DRIVERS"));
    if !render::may_have_hardware() && !is_chosen {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("VK_LOADER_DRIVERS_DISABLE", "*intel*,*radeon*,*nouveau*") };
    }
}

/// Once it has freed one large block, glibc would put the next ones on its heaps, where each thread's stay after use.
/// Much of what a window needs to start is used only once, so it goes back to the system.
pub(super) fn keep_no_large_blocks() {
    keep_blocks_up_to(256 << 10);
}

/// What one frame allocates is kept for the next, since fresh pages are dear. A picture of 1080p is larger than this.
pub(super) fn keep_blocks_of_frames() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| keep_blocks_up_to(7 << 20));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn keep_blocks_up_to(bytes: i32) {
    // SAFETY: the calls take no pointer.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, bytes);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 3 * bytes);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn keep_blocks_up_to(_: i32) {}

/// glibc keeps what has been freed for the process's own later use, unless it is asked.
pub(super) fn give_back_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and frees nothing that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}
