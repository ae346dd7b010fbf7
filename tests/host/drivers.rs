//! The two ways to be a game: speaking the protocol, and calling the header through `puppet.cpp`.

use crate::support::{Project, Running, Screen, Trace, wait_for, wait_until};
use crate::{cpp, processes};
use serde_json::{Value, json};
use std::io::Write;
use std::process::Command;

pub const PLAYER: &str = env!("CARGO_BIN_EXE_cutscene");
pub const SMALL: &str = "--size 64x36";
/// Never reached, even on a loaded machine.
const LONG_TIMEOUT_MS: u32 = 100_000;

/// Sends a line, and waits for the next line out that has `key`.
#[track_caller]
fn converse(process: &mut Running, line: &[u8], key: &str) -> Value {
    let answers = |process: &Running| Trace::parse(&process.stdout()).0.into_iter().filter(|it| it.get(key).is_some());
    let before = answers(process).count();
    process.child.stdin.as_ref().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
    wait_for("an answer", || {
        let ended = process.has_ended();
        let answer = answers(process).nth(before);
        assert!(answer.is_some() || !ended, "it ended without answering");
        answer
    })
}

fn events(process: &Running) -> Trace {
    let lines = Trace::parse(&process.stdout()).0;
    Trace(lines.into_iter().filter(|line| line.get("event").is_some_and(|name| name != "ready")).collect())
}

/// `cutscene serve`.
pub struct Served {
    pub process: Running,
    requests: u64,
}

impl Served {
    pub fn new(command: &mut Command) -> Self {
        Self { process: Running::start(command), requests: 0 }
    }

    /// Offscreen, with the project's two files loaded.
    pub fn offscreen(project: &Project, arguments: &str) -> Self {
        let mut served = Self::new(&mut project.command(&format!("serve --offscreen {arguments}")));
        for path in ["scene.json", "talk.json"] {
            served.ask("load", json!({ "path": path }));
        }
        served
    }

    #[track_caller]
    pub fn send(&mut self, line: &[u8]) -> Value {
        converse(&mut self.process, line, "ok")
    }

    #[track_caller]
    fn request(&mut self, command: &str, mut fields: Value, ok: bool) -> Value {
        self.requests += 1;
        (fields["request"], fields["command"]) = (self.requests.into(), command.into());
        let reply = self.send(fields.to_string().as_bytes());
        assert_eq!((&reply["reply"], &reply["ok"]), (&fields["request"], &ok.into()), "{fields} got {reply}");
        reply
    }

    /// The reply, which must be a success.
    #[track_caller]
    pub fn ask(&mut self, command: &str, fields: Value) -> Value {
        self.request(command, fields, true)
    }

    /// The error that it must get.
    #[track_caller]
    pub fn refused(&mut self, command: &str, fields: Value) -> String {
        self.request(command, fields, false)["error"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn tell(&mut self, command: &str) -> &mut Self {
        self.ask(command, json!({}));
        self
    }

    #[track_caller]
    pub fn start(&mut self, id: &str) -> &mut Self {
        self.ask("start", json!({ "id": id }));
        self
    }

    #[track_caller]
    pub fn step(&mut self, ms: impl Into<f64>) -> &mut Self {
        self.ask("step", json!({ "ms": ms.into() }));
        self
    }

    #[track_caller]
    pub fn load(&mut self, path: &str) -> Value {
        self.ask("load", json!({ "path": path }))
    }

    #[track_caller]
    pub fn status(&mut self) -> Value {
        self.ask("status", json!({}))
    }

    #[track_caller]
    pub fn save(&mut self) -> Value {
        self.ask("save", json!({}))["state"].take()
    }

    pub fn events(&self) -> Trace {
        events(&self.process)
    }

    /// Waits until there are so many events of one name, and gives the last of those.
    #[track_caller]
    pub fn wait_for_event(&self, name: &str, count: usize) -> Value {
        wait_for(name, || self.events().all(name).get(count - 1).copied().cloned())
    }
}

/// The pixels of a frame taken now.
pub fn frame(project: &Project, player: &mut Served) -> Vec<u8> {
    player.ask("frame", json!({ "path": "frame.raw" }));
    project.read("frame.raw")
}

/// The top left one of those.
pub fn corner(project: &Project, player: &mut Served) -> [u8; 4] {
    frame(project, player).as_chunks().0[0]
}

/// Another program, in the folder and the environment that the project gives the player.
pub fn command_in(project: &Project, program: &std::path::Path) -> Command {
    let mut command = Command::new(program);
    for (name, value) in project.command("").get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command.current_dir(project.path(""));
    command
}

/// A C++ game with one `cutscene::Player`.
pub struct Game {
    pub process: Running,
}

impl Game {
    /// Without a display, and with no player yet. It finds locales in the project.
    pub fn new(project: &Project) -> Self {
        Self { process: Running::start(command_in(project, &cpp::PUPPET).env("LOCPATH", project.path(""))) }
    }

    pub fn on(screen: &Screen, project: &Project) -> Self {
        Self { process: screen.start(&mut command_in(project, &cpp::PUPPET)) }
    }

    pub fn offscreen(project: &Project) -> Self {
        Self::new(project).with_player(&["--offscreen", "--size", "64x36"])
    }

    pub fn with_player(mut self, arguments: &[&str]) -> Self {
        self.add_player(PLAYER, arguments);
        self
    }

    /// With the project's two files loaded.
    #[track_caller]
    pub fn add_player(&mut self, executable: &str, arguments: &[&str]) {
        assert!(self.create(executable, arguments), "{}", self.last_error());
        self.does(json!(["loadCutsceneDatabase", "scene.json"])).does(json!(["loadCutsceneDatabase", "talk.json"]));
    }

    /// Whether the player is alive.
    pub fn create(&mut self, executable: &str, arguments: &[&str]) -> bool {
        self.call(json!(["create", executable, arguments, LONG_TIMEOUT_MS])) == true
    }

    /// A method and its arguments, as an array.
    #[track_caller]
    pub fn call(&mut self, line: Value) -> Value {
        converse(&mut self.process, line.to_string().as_bytes(), "result")["result"].take()
    }

    /// A call that must return true.
    #[track_caller]
    pub fn does(&mut self, line: Value) -> &mut Self {
        assert_eq!(self.call(line.clone()), true, "{line}: {}", self.last_error());
        self
    }

    /// A call that must return false, with these words in `lastError()`.
    #[track_caller]
    pub fn fails(&mut self, line: Value, words: &str) -> &mut Self {
        assert_eq!(self.call(line.clone()), false, "{line}");
        self.blames(words)
    }

    #[track_caller]
    pub fn blames(&mut self, words: &str) -> &mut Self {
        let error = self.last_error();
        assert!(error.contains(words), "no `{words}` in `{error}`");
        self
    }

    fn last_error(&mut self) -> String {
        self.call(json!(["lastError"])).as_str().unwrap().into()
    }

    /// Whether it is still playing afterwards.
    pub fn update(&mut self, ms: impl Into<f64>) -> bool {
        self.call(json!(["update", ms.into()])) == true
    }

    pub fn play_to_the_end(&mut self) {
        wait_until("the end of the run", || !self.update(16));
    }

    pub fn events(&self) -> Trace {
        events(&self.process)
    }

    /// The callbacks that have run, like `line first`.
    pub fn callbacks(&self) -> Vec<String> {
        let lines = Trace::parse(&self.process.stdout()).0;
        let calls = lines.iter().filter(|line| line.get("event").is_none());
        calls.filter_map(|line| Some(line["callback"].as_str()?.into())).collect()
    }

    pub fn pid(&self) -> u32 {
        self.process.child.id()
    }

    #[track_caller]
    pub fn player_pid(&self) -> u32 {
        let [only] = processes::children(self.pid())[..] else { panic!("the game has not exactly one child") };
        only
    }
}
