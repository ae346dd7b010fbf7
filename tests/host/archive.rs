//! What a team begins with: the folder of an archive, and the manual's blocks of code.

use crate::cpp::{build, repository};
use crate::drivers::PLAYER;
use crate::support::Project;
use std::process::Command;

/// Lays out the archive for a target around a player, as `./dev dist` does.
pub fn unpack(project: &Project, folder: &str, player: &str, target: &str) {
    build(Command::new(repository("packaging/lay-out")).args([player, target]).arg(project.path(folder)));
}

/// A project that has only the archive for this system, as `cutscene/`.
pub fn project_with_archive() -> Project {
    let project = Project::new();
    unpack(&project, "cutscene", PLAYER, &format!("{}-unknown-linux-gnu", std::env::consts::ARCH));
    project
}

/// The first block of a language after a heading, in a page of that archive's manual.
pub fn from_the_manual(project: &Project, page: &str, heading: &str, language: &str) -> String {
    let page = String::from_utf8(project.read(&format!("cutscene/docs/{page}"))).unwrap();
    let (_, section) = page.split_once(&format!("\n## {heading}\n")).unwrap();
    let (_, block) = section.split_once(&format!("```{language}\n")).unwrap();
    block.split("```").next().unwrap().into()
}
