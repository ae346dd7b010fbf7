//! The player on a machine that is short of something.

use crate::support::{Outcome, Project, Running};
use std::os::unix::process::CommandExt;
use std::process::Command;

#[derive(Clone, Copy)]
enum Scarce {
    Memory,
    Disk,
}

fn confined(mut command: Command, scarce: Scarce, bytes: libc::rlim_t) -> Command {
    let resource = match scarce {
        Scarce::Memory => libc::RLIMIT_DATA,
        Scarce::Disk => libc::RLIMIT_FSIZE,
    };
    // SAFETY: both calls may be made between fork and exec, and the pointer is to a live value.
    unsafe {
        command.pre_exec(move || {
            // Without the signal, a write past the limit fails as one to a full disk does.
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(resource, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes });
            Ok(())
        });
    }
    command
}

#[track_caller]
pub fn with_memory(project: &Project, megabytes: u16, line: &str) -> Outcome {
    let bytes = libc::rlim_t::from(megabytes) << 20;
    Running::start(&mut confined(project.command(line), Scarce::Memory, bytes)).finish()
}

/// No file that it writes can grow past `bytes`.
#[track_caller]
pub fn with_disk(project: &Project, bytes: u16, line: &str) -> Outcome {
    let mut command = confined(project.command(line), Scarce::Disk, bytes.into());
    Running::start_with(&mut command, |_| std::process::Stdio::null()).finish()
}
