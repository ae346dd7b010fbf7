//! A private X screen, and the player's window on it.

use super::{Frame, Outcome, Project, Running, Trace, wait_for, wait_until};
use std::process::Command;
use tempfile::TempDir;

/// It has no window manager until `manage_windows`, so a window opens bare, at the top left.
pub struct Screen {
    manager: Option<Running>,
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Screen {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let (folder, mut xvfb) = (TempDir::new().unwrap(), Command::new("Xvfb"));
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"]);
        let mut server = Running::start(xvfb.arg(format!("{width}x{height}x24")).arg("-fbdir").arg(folder.path()));
        let display = wait_for("Xvfb to start", || {
            assert!(!server.has_ended(), "Xvfb has ended");
            Some(format!(":{}", String::from_utf8(server.stdout()).ok()?.strip_suffix('\n')?))
        });
        Self { manager: None, _server: server, display, folder }
    }

    /// Starts a window manager, which full screen and the close button need.
    pub fn manage_windows(&mut self) {
        let (ready, mut openbox) = (self.folder.path().join("managed"), Command::new("openbox"));
        openbox.args(["--sm-disable", "--startup", "touch managed"]);
        // It works in its home, and must not take the developer's own key bindings.
        openbox.envs(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, self.folder.path())));
        self.manager = Some(self.start(&mut openbox));
        wait_until("openbox to start", || ready.exists());
    }

    /// Runs any program on this screen.
    pub fn start(&self, command: &mut Command) -> Running {
        Running::start(command.env("DISPLAY", &self.display))
    }

    /// `cutscene play --events ARGUMENTS`, once its window shows and has the keyboard and the pointer.
    #[track_caller]
    pub fn play(&self, project: &Project, arguments: &str) -> Window<'_> {
        self.open(&mut project.command(&format!("play --events {arguments}")))
    }

    /// As `play`, for a command that needs more than arguments.
    #[track_caller]
    pub fn open(&self, command: &mut Command) -> Window<'_> {
        let mut process = self.start(command);
        let search = format!("search --onlyvisible --pid {}", process.child.id());
        let id = wait_for("a window", || {
            assert!(!process.has_ended(), "the player has ended");
            self.try_xdotool(&search).text().trim().parse().ok()
        });
        self.xdotool(&format!("windowfocus --sync {id} mousemove --window {id} 20 20"));
        Window { process, id, screen: self }
    }

    fn try_xdotool(&self, line: &str) -> Outcome {
        self.start(Command::new("xdotool").args(line.split_whitespace())).finish()
    }

    #[track_caller]
    pub fn xdotool(&self, line: &str) {
        self.try_xdotool(line).succeeds();
    }

    /// The whole screen, from the XWD file in which Xvfb keeps it.
    pub fn capture(&self) -> Frame {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (header, size, stride, colours) = (field(0), [field(4), field(5)], field(12), field(19));
        Frame::painted(size, |x, y| {
            let blue = (header + colours * 12 + y * stride + x * 4) as usize;
            [file[blue + 2], file[blue + 1], file[blue]]
        })
    }

    /// The first capture of which `holds` is true.
    #[track_caller]
    pub fn wait_to_show(&self, what: &str, holds: impl Fn(&Frame) -> bool) -> Frame {
        wait_for(what, || Some(self.capture()).filter(&holds))
    }
}

pub struct Window<'a> {
    pub process: Running,
    pub id: u32,
    screen: &'a Screen,
}

impl Window<'_> {
    pub fn events(&self) -> Trace {
        Trace::parse(&self.process.stdout())
    }

    /// The events so far, once there are `count` of one name.
    #[track_caller]
    pub fn wait_for_events(&self, event: &str, count: usize) -> Trace {
        wait_for(&format!("{count} of `{event}`"), || {
            Some(self.events()).filter(|so_far| so_far.all(event).len() >= count)
        })
    }

    #[track_caller]
    pub fn wait_to_say(&self, phrase: &str) {
        wait_until(&format!("`{phrase}` on stderr"), || self.process.stderr().contains(phrase));
    }

    pub fn resize(&self, [width, height]: [u32; 2]) {
        self.screen.xdotool(&format!("windowsize {} {width} {height}", self.id));
    }

    /// All the events, once the player has ended well by itself.
    #[track_caller]
    pub fn finish(mut self) -> Trace {
        Trace::parse(&self.process.finish().succeeds().stdout)
    }
}
