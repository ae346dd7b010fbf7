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
