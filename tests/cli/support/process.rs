//! Child processes that cannot outlive a test, and waiting that cannot hang one.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// Only a failing test waits this long, so it can allow for a machine under heavy load.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(10);

fn poll<T>(patience: Duration, mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + patience;
    loop {
        match probe() {
            None if Instant::now() < deadline => std::thread::sleep(POLL),
            answer => return answer,
        }
    }
}

/// Asks until `probe` has an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    let Some(answer) = poll(PATIENCE, probe) else { panic!("gave up waiting for {what}") };
    answer
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// A child that is ended on drop. It writes to files, which never fill up as pipes do and can be read at any time.
pub struct Running {
    pub child: Child,
    name: String,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    /// Its stdin is a pipe, which stays open in `child.stdin`.
    pub fn start(command: &mut Command) -> Self {
        Self::start_with(command, Stdio::from)
    }

    /// Sends stdout elsewhere than to the file that `stdout` is offered.
    pub fn start_with(command: &mut Command, stdout: impl FnOnce(fs::File) -> Stdio) -> Self {
        let [out, err] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdin(Stdio::piped()).stdout(stdout(out.reopen().unwrap())).stderr(err.reopen().unwrap());
        let name = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
        let child = command.spawn().unwrap_or_else(|error| panic!("{name}: {error}; `./dev test` installs the tools"));
        Self { child, name, stdout: out, stderr: err }
    }

    pub fn stdout(&self) -> Vec<u8> {
        fs::read(&self.stdout).unwrap()
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stderr).unwrap()).into()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Closes its stdin, and waits for it to end by itself.
    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        self.child.stdin = None;
        let status = wait_for(&format!("the end of {}", self.name), || self.child.try_wait().unwrap());
        Outcome { code: status.code(), stdout: self.stdout(), stderr: self.stderr() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, a server takes its socket away with it.
        if !self.has_ended() {
            // SAFETY: the child has not been reaped, so the id is still its own.
            unsafe { libc::kill(self.child.id().cast_signed(), libc::SIGTERM) };
            poll(Duration::from_secs(5), || self.child.try_wait().ok().flatten());
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("--- stderr of {}\n{}", self.name, self.stderr());
        }
    }
}

/// How a process ended.
pub struct Outcome {
    /// Nothing if a signal ended it.
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    pub fn text(&self) -> String {
        String::from_utf8(self.stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits_with(0)
    }

    #[track_caller]
    pub fn exits_with(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stderr:\n{}", self.stderr);
        assert!(!self.stderr.contains("panicked"), "{}", self.stderr);
        self
    }

    /// Stderr holds each of these.
    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no `{phrase}` in:\n{}", self.stderr);
        }
        self
    }
}
