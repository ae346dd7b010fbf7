//! No command writes over a file that the content uses.

use crate::support::{BLUE, GREEN, Project, RED};
use serde_json::json;
use std::os::unix::fs::symlink;

/// A second of `art/2.png`, with `bell.wav` from the file and `lua.wav` from Lua, and another cutscene of `other.png`.
fn project() -> Project {
    let layer = |path| json!([{ "path": path, "endMs": 1000 }]);
    let project = Project::with(json!({ "cutscenes": [
        { "id": "a", "imageSegments": layer("art/2.png"), "audio": [{ "path": "bell.wav" }],
          "onFadeInCallback": "ring" },
        { "id": "b", "imageSegments": layer("other.png") },
    ] }));
    project.write("scene.lua", "require 'module'; function ring() cutscene.play_sound('lua.wav') end");
    project.write("module.lua", "return 1");
    project.plain("art/2.png", BLUE).plain("other.png", RED).plain("world.png", GREEN);
    project.tone("bell.wav", 440, 200).tone("lua.wav", 880, 200);
    project
}

#[track_caller]
fn assert_refused(project: &Project, command: &str, kept: &str) {
    let before = project.read(kept);
    project.run(command).exits_with(1).says(&["will not write over", "another name"]);
    assert!(project.read(kept) == before, "{command}");
}

#[test]
fn no_kind_of_export_replaces_a_picture_or_a_sound_in_use() {
    let project = project();
    for (options, kept) in [
        ("--at 0", "art/2.png"),
        ("--sheet 2", "art/2.png"),
        ("--at 0", "other.png"),
        ("--at 0 --world world.png", "world.png"),
        ("", "bell.wav"),
        ("", "lua.wav"),
    ] {
        assert_refused(&project, &format!("render scene.json --size 64x36 {options} -o {kept}"), kept);
    }
}

#[test]
fn a_file_in_use_is_known_by_any_of_its_names() {
    let project = project();
    symlink("art", project.path("linked")).unwrap();
    std::fs::hard_link(project.path("art/2.png"), project.path("twin.png")).unwrap();
    for name in ["./art/../art/2.png", "new/../art/2.png", "linked/2.png", "twin.png"] {
        assert_refused(&project, &format!("render scene.json --size 64x36 --at 0 -o {name}"), "art/2.png");
    }

    for (link, kept) in [("a.srt", "scene.json"), ("a.vtt", "scene.lua"), ("a.mp4", "module.lua")] {
        symlink(kept, project.path(link)).unwrap();
        assert_refused(&project, &format!("render scene.json --size 64x36 -o {link}"), kept);
    }
}

#[test]
fn a_diagram_replaces_no_content() {
    let project = Project::new();
    project.write("story.dot", "*CUTSCENE\nYes.\n*END_CUTSCENE");
    assert_refused(&project, "graph story.dot -o story.dot", "story.dot");
}

#[test]
fn numbered_pictures_are_refused_before_the_first_only_if_they_would_reach_a_picture_in_use() {
    let project = project();
    assert_refused(&project, "render scene.json --size 64x36 --fps 3 -o art/%d.png", "art/2.png");
    assert_eq!(project.names_in("art"), ["2.png"]);

    project.run("render scene.json --size 64x36 --fps 2 -o art/%d.png").succeeds();
    assert_eq!(project.names_in("art"), ["0.png", "1.png", "2.png"]);
}

#[test]
fn an_earlier_export_is_replaced_even_if_it_is_a_copy_of_a_picture_in_use() {
    let project = project();
    project.write("out.png", project.read("other.png"));
    project.run("render scene.json --size 64x36 --at 0 -o out.png").succeeds();
    assert!(project.read("out.png") != project.read("other.png"));
}

#[test]
fn a_sound_that_lua_names_is_safe_though_this_run_does_not_play_it() {
    let project = project();
    project.write("module.lua", "function later() cutscene.play_sound('sound/unheard.wav') end");
    project.tone("sound/unheard.wav", 440, 200).tone("heard.wav", 440, 200);
    assert_refused(&project, "render scene.json -o sound/unheard.wav", "sound/unheard.wav");
    project.run("render scene.json -o heard.wav").succeeds();
}

#[test]
fn what_a_broken_file_of_a_folder_names_is_safe() {
    let project = project();
    project.write("broken.cues", "*CUTSCENE\n*BG: river\n*IF: true\n").plain("BG/river.png", BLUE);
    project.write("broken.json", r#"{"imageSegments": [{"path": "world.png"} {"#);
    for kept in ["BG/river.png", "world.png"] {
        assert_refused(&project, &format!("render . --size 64x36 --at 0 -o {kept}"), kept);
    }
    project.plain("out.png", RED).run("render . --size 64x36 --at 0 -o out.png").succeeds();
}

#[test]
fn an_output_is_not_the_save_even_before_that_is_there() {
    project().run("render scene.json --save a.srt -o ./a.srt").exits_with(1).says(&["will not write over"]);
}

#[test]
fn new_does_not_reach_a_project_through_a_folder_that_is_not_there() {
    let project = project();
    project.run("new nowhere/..").exits_with(1).says(&["not an empty folder"]);
}
