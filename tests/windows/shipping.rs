//! From both archives to a game for Windows that is shipped and patched.

use crate::archive::{project_with_archive, unpack};
use crate::starter::{follow, play_save_and_patch};
use crate::wine::{PLAYER, Wine};
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

#[test]
fn the_manuals_game_is_built_from_the_archives_and_keeps_its_save_and_options_through_a_patch() {
    let project = project_with_archive();
    unpack(&project, "cutscene-windows", &PLAYER, "x86_64-pc-windows-gnu");
    // As some tools leave it when they unpack a zip.
    std::fs::set_permissions(project.path("cutscene-windows/cutscene.exe"), Permissions::from_mode(0o644)).unwrap();
    for heading in ["Gather", "Build", "Build for Windows", "Patch"] {
        follow(&project, heading);
    }
    let ship = "build-windows/ship";
    assert_eq!(project.names_in(ship), ["LICENSES.txt", "cutscene.exe", "game.exe", "story.pak"]);

    let wine = Wine::new();
    play_save_and_patch(&project, ship, &wine.screen, || wine.start_in(&project, ship, "game.exe"));
}
