//! From the archive to a game that is shipped and patched.

use crate::archive::project_with_archive;
use crate::drivers::command_in;
use crate::starter::{follow, play_save_and_patch};
use crate::support::Screen;

#[test]
fn the_manuals_game_is_built_from_the_archive_and_keeps_its_save_and_options_through_a_patch() {
    let project = project_with_archive();
    for heading in ["Gather", "Build", "Patch"] {
        follow(&project, heading);
    }
    assert_eq!(project.names_in("build/ship"), ["LICENSES.txt", "cutscene", "game", "story.pak"]);

    let (screen, ship) = (Screen::new([640, 360]), project.path("build/ship"));
    let start = || screen.start(command_in(&project, &ship.join("game")).current_dir(&ship));
    play_save_and_patch(&project, "build/ship", &screen, start);
}

#[test]
fn the_archive_has_every_file_that_its_manual_links_to() {
    let project = project_with_archive();
    let pages = project.names_in("cutscene/docs").into_iter().filter(|name| name.ends_with(".md"));
    for page in pages.map(|name| format!("cutscene/docs/{name}")).chain(["cutscene/README.md".into()]) {
        let text = String::from_utf8(project.read(&page)).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(['#', ')']).next());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(project.path(&page).with_file_name(link).exists(), "{page}: {link}");
        }
    }
}
