//! The game of docs/shipping.md, made by that page's commands and played in its window, on either system.

use crate::archive::from_the_manual;
use crate::cpp::build;
use crate::drivers::command_in;
use crate::support::{Project, Running, Screen, Trace, wait_for, wait_until};
use serde_json::{Value, json};
use std::path::Path;

/// Runs the commands under a heading of the page.
pub fn follow(project: &Project, heading: &str) {
    let commands = from_the_manual(project, "shipping.md", heading, "sh");
    build(command_in(project, Path::new("bash")).args(["-e", "-c", &commands]));
}

/// One run of the game, which prints its events.
struct Sitting<'a> {
    game: Running,
    screen: &'a Screen,
    menus_answered: usize,
}

impl<'a> Sitting<'a> {
    fn begin(game: Running, screen: &'a Screen) -> Self {
        let sitting = Self { game, screen, menus_answered: 0 };
        sitting.menu();
        screen.wait_to_show("the menu's background", |shown| shown.at(60, 60) != [0; 3]);
        // With no window manager, X11 takes the focus from a command, and Wine from a click.
        screen.xdotool("search --onlyvisible --name cutscene windowfocus --sync mousemove 60 60 click 1");
        sitting
    }

    fn events(&self) -> Trace {
        Trace::parse(&self.game.stdout())
    }

    /// The labels of the menu that is next to be answered.
    fn menu(&self) -> Value {
        wait_for("a menu", || self.events().fields("choices", "options").into_iter().nth(self.menus_answered))
    }

    #[track_caller]
    fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            let menu = self.menu();
            let index = menu.as_array().unwrap().iter().position(|option| option == label);
            // A menu ignores keys at first.
            self.screen.xdotool(&format!("sleep 0.5 key {}", 1 + index.unwrap_or_else(|| panic!("{label}: {menu}"))));
            self.menus_answered += 1;
        }
    }

    #[track_caller]
    fn wait_for_line(&self, start: &str) {
        let is_it = |text: &Value| text.as_str().unwrap().starts_with(start);
        wait_until(start, || self.events().fields("line", "text").iter().any(is_it));
    }
}

/// `start` runs the game that was built into the folder `ship`, on the screen.
pub fn play_save_and_patch(project: &Project, ship: &str, screen: &Screen, start: impl Fn() -> Running) {
    let mut first = Sitting::begin(start(), screen);
    assert_eq!(first.menu(), json!(["Новая игра", "Настройки", "Выйти"]));
    first.choose(&["Настройки", "Крупный текст", "Назад", "Новая игра"]);
    first.wait_for_line("Всё лето");
    screen.xdotool("keydown Escape");
    first.wait_for_line("Почту на Маячной");
    screen.xdotool("keyup Escape");
    assert_eq!(first.events().fields("warning", "message"), [""; 0]);
    assert!(first.events().fields("audio", "channel").contains(&json!("ambience")));
    drop(first);
    screen.wait_to_show("the player to end with its game", |shown| shown.at(60, 60) == [0; 3]);

    let mut second = Sitting::begin(start(), screen);
    // The options come back, and are told of, before the game has changed the language.
    second.choose(&["Настройки", "English", "Назад", "Quit"]);
    second.game.finish().succeeds();
    let options: Value = serde_json::from_slice(&project.read(&format!("{ship}/options.json"))).unwrap();
    assert_eq!((&options["language"], &options["textScale"]), (&json!("en"), &json!(1.4)));

    project.write(&format!("{ship}/patch.pak"), project.read("patch.pak"));
    let mut third = Sitting::begin(start(), screen);
    assert_eq!(third.menu(), json!(["Continue", "New game", "Options", "Quit"]));
    third.choose(&["Continue"]);
    let restored = || third.events().0.into_iter().filter(|event| event["restored"] == true);
    wait_until("the restore", || restored().any(|event| event["id"] == "letter-evening"));
    screen.xdotool("key Return");
    third.wait_for_line("");
    assert_eq!(third.events().fields("line", "text")[0], "Uncle Bakyt! Any post for me?");
    assert_eq!(third.events().fields("warning", "message"), [""; 0]);
}
