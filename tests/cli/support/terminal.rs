//! A pseudo-terminal, for what is shown only to a person.

use super::wait_for;
use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;
use std::process::{Command, Stdio};
use std::ptr::null_mut;

/// The exit code, and all that the command wrote to the terminal that is its stdout and stderr.
#[track_caller]
pub fn on_terminal(mut command: Command) -> (Option<i32>, String) {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: both pointers are to live integers, and the descriptors put there have no other owner.
    let (mut ours, theirs) = unsafe {
        assert_eq!(libc::openpty(&raw mut ours, &raw mut theirs, null_mut(), null_mut(), null_mut()), 0);
        // The children of other tests would keep the terminal open.
        for end in [ours, theirs] {
            libc::fcntl(end, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        (File::from_raw_fd(ours), File::from_raw_fd(theirs))
    };
    let mut child = command.stdin(Stdio::null()).stdout(theirs.try_clone().unwrap()).stderr(theirs).spawn().unwrap();
    drop(command);
    let reader = std::thread::spawn(move || {
        let mut shown = Vec::new();
        // A terminal whose other end has closed gives an error, not an end of file.
        let _ = ours.read_to_end(&mut shown);
        shown
    });
    wait_for("the terminal to close", || reader.is_finished().then_some(()));
    (child.wait().unwrap().code(), String::from_utf8_lossy(&reader.join().unwrap()).into())
}
