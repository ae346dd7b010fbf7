//! The example game, built with its pack and played.

use crate::content::project;
use crate::cpp::{build, repository, scratch};
use crate::drivers::{PLAYER, command_in};
use crate::support::{Frame, GREEN, Project, Running, Screen, Trace, is_near, wait_until};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

static DOOR: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = scratch("door");
    let mut configure = Command::new("cmake");
    configure.arg("-S").arg(repository("host/example")).arg("-B").arg(&folder);
    build(configure.arg("-DCMAKE_CXX_FLAGS=-Werror").arg(format!("-DCUTSCENE_PLAYER={PLAYER}")));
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
        command.args(["--slot", "door.save"]).args(arguments.split_whitespace()).env("SDL_RENDER_DRIVER", "software");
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

    /// Through the dialogue, as far as the start of its cutscene.
    fn go_upstairs(&self) {
        self.walk_in();
        self.screen.xdotool("key Return");
        self.wait_for_events("choices", 1);
        self.screen.xdotool("sleep 0.3 key 1");
        self.screen.wait_to_show("the HUD to go", |screen| !shows_the_hud(screen));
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
    door.go_upstairs();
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

#[test]
fn the_example_saves_in_mid_cutscene_and_a_later_run_loads_that_in_the_language_of_its_options() {
    let project = Project::new();
    let first = Door::open(&project, "");
    first.go_upstairs();
    first.screen.xdotool("key F5");
    wait_until("the save", || project.path("door.save").exists());
    drop(first);

    let door = Door::open(&project, "");
    door.screen.xdotool("key o Right o F9");
    door.wait_for_events("finished", 1);
    door.screen.wait_to_show("the lamp", |screen| shows_the_hud(screen) && shows_the_lamp_lit(screen));

    let events = door.events();
    assert_eq!(events.fields("started", "restored"), [true, true]);
    assert_eq!(events.fields("line", "speaker").last().unwrap(), "Смотритель");
}

#[test]
fn the_examples_gallery_shows_a_thumbnail_of_each_cutscene_and_plays_the_one_that_is_chosen() {
    let project = Project::new();
    let door = Door::open(&project, "");
    door.screen.xdotool("key g");

    // The game's own art has a handful of colours.
    let is_painting = |screen: &Frame, left: u32| {
        (0..200).map(|x| screen.at(left + x, 250)).collect::<std::collections::BTreeSet<_>>().len() > 50
    };
    door.screen.wait_to_show("three thumbnails", |screen| [90, 378, 666].iter().all(|left| is_painting(screen, *left)));
    door.screen.xdotool("key Right Return");
    door.wait_for_events("started", 1);
    assert_eq!(door.events().only("started")["id"], "arrival");
}
