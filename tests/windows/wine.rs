//! A private Wine, on a private X screen.

use crate::cpp::{build, compiler, repository, scratch};
use crate::drivers::{Game, command_in};
use crate::support::{Outcome, Project, Running, Screen};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub const SIZE: [u32; 2] = [640, 360];
const MINGW: &str = "x86_64-w64-mingw32-g++-posix";

pub static PLAYER: LazyLock<String> =
    LazyLock::new(|| std::env::var("WINDOWS_PLAYER").expect("run these by `./dev test-windows`"));

static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| {
    let puppet = scratch("puppet.exe");
    build(compiler(MINGW).arg(repository("tests/host/puppet.cpp")).args(["-static", "-lgdi32", "-o"]).arg(&puppet));
    puppet
});

/// A Wine has one desktop, on the screen that it started with, and making another Wine is slow. So tests take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Wine {
    pub screen: Screen,
    _turn: MutexGuard<'static, ()>,
}

fn in_prefix(command: &mut Command) -> &mut Command {
    // Without the overrides it would offer to install .NET and a browser.
    let quiet = [("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")];
    command.env("WINEPREFIX", scratch("wine")).env("LC_ALL", "C.UTF-8").envs(quiet)
}

impl Wine {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let wine = Self { screen: Screen::new(SIZE), _turn: turn };

        let library = scratch("wine/drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            wine.screen.start(in_prefix(Command::new("wine").arg("wineboot"))).finish().succeeds();
        }
        if !library.exists() {
            let source = repository("tests/windows/random_bytes.cpp");
            build(compiler(MINGW).arg(source).args(["-shared", "-static", "-ladvapi32", "-o"]).arg(library));
        }
        wine
    }

    fn start_program(&self, project: &Project, program: &Path, line: &str) -> Running {
        let mut command = command_in(project, Path::new("wine"));
        self.screen.start(in_prefix(command.arg(program).args(line.split_whitespace())))
    }

    /// A program of the project, in its own folder.
    pub fn start_in(&self, project: &Project, folder: &str, program: &str) -> Running {
        let mut command = command_in(project, Path::new("wine"));
        self.screen.start(in_prefix(command.arg(program).current_dir(project.path(folder))))
    }

    /// The player, with this command line.
    pub fn start(&self, project: &Project, line: &str) -> Running {
        self.start_program(project, Path::new(&*PLAYER), line)
    }

    #[track_caller]
    pub fn run(&self, project: &Project, line: &str) -> Outcome {
        self.start(project, line).finish()
    }

    /// A game that has no player yet.
    pub fn game(&self, project: &Project) -> Game {
        Game { process: self.start_program(project, &PUPPET, "") }
    }
}

impl Drop for Wine {
    /// Ends whatever still runs in this Wine, and in no other.
    fn drop(&mut self) {
        for option in ["--kill", "--wait"] {
            let _ = in_prefix(Command::new("wineserver").arg(option)).output();
        }
    }
}
