//! Packs and patches that a game loads and unloads.

use crate::content::project;
use crate::drivers::{Served, corner};
use crate::support::{Project, RED};
use serde_json::json;

/// `game.pak` has the usual content, and `patch.pak` a red `green.png`. No loose file is left.
fn packed() -> Project {
    let loose = project();
    let project = Project::new();
    project.plain("patch/green.png", RED).run("pack patch --patch -o patch.pak").succeeds();
    project.run(&format!("pack {} -o game.pak", loose.path("").display())).succeeds();
    project
}

fn serve(project: &Project) -> Served {
    Served::new(&mut project.command("serve --offscreen --size 64x36"))
}

#[test]
fn a_patch_lies_over_its_pack_until_it_is_unloaded() {
    let project = packed();
    let mut player = serve(&project);
    assert_eq!(player.load("game.pak")["ids"], json!(["intro", "still", "gate"]));
    assert_eq!(corner(&project, player.start("still")), [0, 255, 0, 255]);

    player.load("patch.pak");
    assert_eq!(corner(&project, player.start("still")), [255, 0, 0, 255]);
    player.ask("unload", json!({ "path": "patch.pak" }));
    assert_eq!(corner(&project, player.start("still")), [0, 255, 0, 255]);

    player.ask("unload", json!({ "path": "game.pak" }));
    assert_eq!(player.ask("list", json!({}))["entries"], json!([]));
}

#[test]
fn a_damaged_patch_is_refused_by_name_and_changes_nothing() {
    let project = packed();
    let patch = project.read("patch.pak");
    project.write("patch.pak", &patch[..patch.len() - 30]);
    project.write("broken/scene.json", r#"{ "cutscenes": [{"#).run("pack broken --patch -o broken.pak").succeeds();

    let mut player = serve(&project);
    player.load("game.pak");
    assert!(player.refused("load", json!({ "path": "patch.pak" })).contains("patch.pak"));
    assert!(player.refused("frame", json!({ "path": "game.pak" })).contains("game.pak"));
    assert_eq!(corner(&project, player.start("still")), [0, 255, 0, 255]);
    assert!(player.load("broken.pak")["warnings"].to_string().contains("scene.json"));
}

#[test]
fn a_state_of_loose_files_is_restored_from_their_pack() {
    let loose = project();
    let state = Served::offscreen(&loose, "").start("intro").step(600).save();

    let project = packed();
    let mut player = serve(&project);
    player.load("game.pak");
    player.ask("restore", json!({ "state": state }));
    assert_eq!((corner(&project, &mut player), player.events().0.len()), ([0, 255, 0, 255], 1));
}
