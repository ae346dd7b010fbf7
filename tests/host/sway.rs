//! A private Wayland compositor. It shows on a private X screen, which gives it a mouse and keys.

use crate::support::{Running, Screen, wait_for};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub const SIZE: [u32; 2] = [640, 360];
/// sway does not run as root.
const NOBODY: u32 = 65_534;

/// Each window floats, bare, in the middle.
const CONFIGURATION: &str = "xwayland disable
swaybg_command -
output * mode --custom 640x360
default_floating_border none
for_window [title=.*] floating enable
";

pub struct Sway {
    _compositor: Running,
    pub screen: Screen,
    folder: TempDir,
    control_socket: PathBuf,
}

impl Sway {
    pub fn new() -> Self {
        let screen = Screen::new(SIZE);
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("config"), CONFIGURATION).unwrap();

        let mut sway = Command::new("sway");
        sway.args(["--unsupported-gpu", "--config", "config"]).current_dir(&folder);
        sway.env("XDG_RUNTIME_DIR", folder.path()).env_remove("WAYLAND_DISPLAY").env_remove("SWAYSOCK");
        sway.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")]);
        if std::os::unix::fs::chown(&folder, Some(NOBODY), Some(NOBODY)).is_ok() {
            sway.uid(NOBODY).gid(NOBODY);
        }

        let mut compositor = screen.start(&mut sway);
        let control_socket = wait_for("sway to start", || {
            assert!(!compositor.has_ended(), "sway has ended");
            let mut paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
            paths.find(|path| path.extension().is_some_and(|ending| ending == "sock"))
        });

        let sway = Self { _compositor: compositor, screen, folder, control_socket };
        sway.tell("nop");
        sway.screen.xdotool("mousemove 320 180");
        sway
    }

    /// Has a program find this compositor, and no X display.
    pub fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", "wayland-1")
    }

    #[track_caller]
    pub fn tell(&self, line: &str) {
        let mut swaymsg = Command::new("swaymsg");
        Running::start(swaymsg.arg("--socket").arg(&self.control_socket).arg(line)).finish().succeeds();
    }
}
