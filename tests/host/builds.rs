//! What must compile: the manual's example on both systems, and the example game, which is then played.

use crate::content::project;
use crate::cpp::{build, compiler, repository, scratch};
use crate::drivers::{PLAYER, command_in};
use crate::support::{Frame, GREEN, Project, Running, Screen, Trace, is_near, wait_until};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// Builds the program that the header opens with. A second file includes it too, as in any real game.
fn build_the_manuals_example(project: &Project, compiler: &mut Command, output: &str) {
    let header = std::fs::read_to_string(repository("host/cutscene.hpp")).unwrap();
    let lines = header.lines().skip_while(|line| *line != "// EXAMPLE").skip(1);
    let code: Vec<_> = lines.map_while(|line| line.strip_prefix("//     ").or((line == "//").then_some(""))).collect();
    project.write("game.cpp", code.join("\n")).write("other.cpp", "#include \"cutscene.hpp\"\n");
    build(compiler.args(["game.cpp", "other.cpp", "-o", output]).current_dir(project.path("")));
}

#[test]
fn the_manuals_example_plays_a_cutscene() {
    let project = project();
    build_the_manuals_example(&project, &mut compiler("g++"), "game");
    project.write("cutscenes.json", r#"{ "id": "intro", "lines": [{ "durationMs": 50, "luaCallback": "wave" }] }"#);
    std::fs::create_dir(project.path("bin")).unwrap();
    std::os::unix::fs::symlink(PLAYER, project.path("bin/cutscene")).unwrap();
    let outcome = Running::start(&mut command_in(&project, &project.path("game"))).finish().succeeds();
    assert_eq!(outcome.text(), "hide the HUD\ncall wave\nintro is over\n");
}

#[test]
fn the_header_compiles_and_links_for_windows() {
    let project = Project::new();
    build_the_manuals_example(&project, &mut compiler("x86_64-w64-mingw32-g++"), "game.exe");
    assert!(std::fs::read(project.path("game.exe")).unwrap().starts_with(b"MZ"));
}

static DOOR: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = scratch("door");
    let mut configure = Command::new("cmake");
    build(configure.arg("-S").arg(repository("host/example")).arg("-B").arg(&folder).arg("-DCMAKE_CXX_FLAGS=-Werror"));
    build(Command::new("cmake").arg("--build").arg(&folder));
    folder.join("door")
});

/// The example game on a screen of its own size. It prints its events.
struct Door {
    game: Running,
    screen: Screen,
}

impl Door {
    fn open(project: &Project, arguments: &str) -> Self {
        let screen = Screen::new([960, 540]);
        let mut command = command_in(project, &DOOR);
        command.args(["--player", PLAYER]).args(arguments.split_whitespace()).env("SDL_RENDER_DRIVER", "software");
        let door = Self { game: screen.start(&mut command), screen };
        door.screen.wait_to_show("the HUD", shows_the_hud);
        door.screen.xdotool("mousemove 480 20 search --name ^Door$ windowfocus --sync");
        door
    }

    fn events(&self) -> Trace {
        Trace::parse(&self.game.stdout())
    }

    fn wait_for_events(&self, event: &str, count: usize) {
        wait_until(event, || self.events().all(event).len() >= count);
    }

    /// Up to the water's edge, and along it to the door.
    fn walk_in(&self) {
        self.screen.xdotool("keydown w keydown Right");
        self.wait_for_events("started", 1);
        self.screen.xdotool("keyup w keyup Right");
    }
}

fn shows_the_hud(screen: &Frame) -> bool {
    let first_heart = screen.at(34, 31);
    is_near(first_heart, [0xd2, 0x3c, 0x55])
}

fn shows_the_lamp_lit(screen: &Frame) -> bool {
    is_near(screen.at(684, 117), [0xff, 0xf0, 0xd0])
}

#[test]
fn the_examples_door_leads_to_a_cutscene_whose_callback_lights_the_lamp() {
    let project = Project::new();
    let door = Door::open(&project, "");
    assert!(!shows_the_lamp_lit(&door.screen.capture()));
    door.walk_in();
    door.screen.xdotool("key Return");
    door.wait_for_events("choices", 1);
    door.screen.xdotool("sleep 0.3 key 1");
    door.screen.wait_to_show("the HUD to go", |screen| !shows_the_hud(screen));
    door.screen.xdotool("mousedown 1");
    door.wait_for_events("finished", 1);
    door.screen.wait_to_show("the lamp", |screen| shows_the_hud(screen) && shows_the_lamp_lit(screen));
    assert_eq!(door.events().fields("started", "id"), ["door", "lamp"]);
    assert_eq!(door.events().fields("warning", "message"), [""; 0]);
}

#[test]
fn the_example_plays_other_content_in_a_child_window() {
    let project = project();
    let door = Door::open(&project, "--child --file talk.json --file scene.json --id still");
    door.walk_in();
    door.screen.wait_to_show("the cutscene", |screen| is_near(screen.center(), GREEN));
    door.screen.xdotool("key Return");
    door.screen.wait_to_show("the game again", shows_the_hud);
    door.wait_for_events("finished", 1);
    assert_eq!(door.events().only("finished")["id"], "still");
}
