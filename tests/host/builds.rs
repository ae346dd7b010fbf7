//! What must compile: the header on both systems, and the project that the manual sets up.

use crate::archive::{from_the_manual, project_with_archive};
use crate::content::project;
use crate::cpp::{build, compiler, repository};
use crate::drivers::{PLAYER, command_in};
use crate::support::{Project, Running};
use std::process::Command;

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

#[test]
fn the_header_is_made_of_its_parts() {
    let joined = Running::start(&mut Command::new(repository("host/join"))).finish().succeeds().stdout;
    assert!(joined == std::fs::read(repository("host/cutscene.hpp")).unwrap(), "run `./dev header`");
}

#[test]
fn with_a_separate_implementation_a_game_may_use_the_names_of_windows() {
    let project = Project::new();
    let game = "#include \"cutscene.hpp\"\nstruct Rectangle {};\nvoid CloseWindow() {}\n\
                int main() { const Rectangle own; (void)own; return cutscene::Player().isAlive(); }\n";
    project.write("game.cpp", game).write("player.cpp", "#define CUTSCENE_IMPLEMENTATION\n#include \"cutscene.hpp\"\n");

    let mut windows = compiler("x86_64-w64-mingw32-g++");
    build(windows.args(["-DCUTSCENE_SEPARATE", "game.cpp", "player.cpp"]).current_dir(project.path("")));
}

#[test]
fn the_manuals_project_builds_from_an_archive_and_plays_its_pack() {
    let project = project_with_archive();
    for (file, language) in [("CMakeLists.txt", "cmake"), ("main.cpp", "cpp"), ("story/intro.json", "json")] {
        project.write(file, from_the_manual(&project, "embedding.md", "From an empty folder", language));
    }

    build(Command::new("cmake").args(["-B", "build"]).current_dir(project.path("")));
    build(Command::new("cmake").args(["--build", "build"]).current_dir(project.path("")));
    let mut game = command_in(&project, &project.path("build/game"));
    let outcome = Running::start(game.current_dir(project.path("build"))).finish().succeeds();
    assert_eq!(outcome.text(), "hide the HUD\ncall open_gate\nshow the HUD\n");
}
