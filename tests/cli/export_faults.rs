//! An export that does not finish leaves the earlier file whole.

use crate::support::{Outcome, Project, Running, wait_until};
use serde_json::json;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

const EARLIER: &[u8] = b"the earlier export";
const MANY_FRAMES: &str = "--to 60000 --fps 10000 -o out/a.mp4";

/// Fifty minutes of music, and `out/NAME` from an earlier export.
fn long_film(name: &str) -> Project {
    let audio = json!([{ "path": "a.wav", "channel": "music" }]);
    let project = Project::with(json!({ "id": "a", "durationMs": 3_000_000, "audio": audio }));
    project.tone("a.wav", 440, 1000).write(&format!("out/{name}"), EARLIER);
    project
}

#[track_caller]
fn assert_only_the_earlier(project: &Project, name: &str) {
    assert_eq!(project.names_in("out"), [name]);
    assert_eq!(project.read(&format!("out/{name}")), EARLIER);
}

/// Exports a second, with this shell script as the only `ffmpeg`, or with none.
fn with_ffmpeg(script: Option<&str>) -> Outcome {
    let project = long_film("a.mp4");
    if let Some(script) = script {
        project.write("bin/ffmpeg", format!("#!/bin/sh\nfor last; do :; done\n{script}"));
        fs::set_permissions(project.path("bin/ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut render = project.command("render scene.json --size 64x36 --to 1000 -o out/a.mp4");
    let outcome = Running::start(render.env("PATH", project.path("bin"))).finish().exits_with(1);
    assert_only_the_earlier(&project, "a.mp4");
    outcome
}

#[test]
fn a_missing_ffmpeg_is_named_with_a_way_round() {
    with_ffmpeg(None).says(&["`ffmpeg`", "PATH", "%05d.png"]);
}

#[test]
fn a_failing_ffmpeg_is_quoted_whether_it_fails_early_or_late() {
    with_ffmpeg(Some("echo Unknown encoder >&2; exit 1")).says(&["Unknown encoder"]);
    with_ffmpeg(Some("/bin/cat > \"${last#file:}\"; echo No space left >&2; exit 1")).says(&["No space left"]);
}

#[test]
fn an_ffmpeg_that_fails_without_a_word_is_reported_by_its_status() {
    with_ffmpeg(Some("exit 7")).says(&["ffmpeg failed", "7"]);
}

#[test]
fn a_range_past_the_end_is_an_error() {
    let project = long_film("a.mp4");
    project.run("render scene.json --from 3000001 --size 64x36 -o out/a.mp4").exits_with(1).says(&["no frames"]);
    assert_only_the_earlier(&project, "a.mp4");
}

/// Signals an export, and its ffmpeg as a terminal would, once its draft of `name` has something in it.
fn signalled(project: &Project, arguments: &str, name: &str, signal: i32) -> Outcome {
    let render = project.command(&format!("render scene.json --size 64x36 {arguments}"));
    let mut render = under_way(project, render, name, libc::SIG_DFL);
    send(&render, signal);
    render.finish()
}

/// `on_hangup` is what the export inherits.
fn under_way(project: &Project, mut render: Command, name: &str, on_hangup: libc::sighandler_t) -> Running {
    // SAFETY: `signal` takes no lock and allocates nothing, so it may be called after a fork.
    unsafe {
        render.pre_exec(move || {
            libc::signal(libc::SIGHUP, on_hangup);
            Ok(())
        })
    };
    let render = Running::start(render.process_group(0));

    // A draft of `a.wav` is called something like `.a.wav.Xk3p9Q.part`.
    let is_its_draft = |file: &String| file.rsplitn(3, '.').last() == Some(&format!(".{name}"));
    let has_content = |file: String| project.path(&format!("out/{file}")).metadata().is_ok_and(|about| about.len() > 0);
    let is_under_way = || project.names_in("out").into_iter().filter(is_its_draft).any(has_content);
    wait_until("the export to be under way", is_under_way);
    render
}

fn send(render: &Running, signal: i32) {
    // SAFETY: the child has not been reaped, so the id of its group is still its own.
    unsafe { libc::killpg(render.child.id().cast_signed(), signal) };
}

#[test]
fn a_terminal_that_hangs_up_twice_leaves_no_draft() {
    let project = long_film("a.wav");
    let mut render = under_way(&project, project.command("render scene.json -o out/a.wav"), "a.wav", libc::SIG_DFL);
    send(&render, libc::SIGHUP);
    send(&render, libc::SIGTERM);
    render.finish().exits_with(1);
    assert_only_the_earlier(&project, "a.wav");
}

#[test]
fn an_export_under_nohup_outlives_its_terminal() {
    let project = long_film("a.wav");
    let render = project.command("render scene.json --to 200000 -o out/a.wav");
    let mut render = under_way(&project, render, "a.wav", libc::SIG_IGN);
    send(&render, libc::SIGHUP);
    render.finish().succeeds();
}

#[test]
fn an_export_that_is_interrupted_among_its_frames_cleans_up() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let project = long_film("a.mp4");
        signalled(&project, MANY_FRAMES, "a.mp4", signal).exits_with(1).says(&["interrupted"]);
        assert_only_the_earlier(&project, "a.mp4");
    }
}

#[test]
fn an_export_that_is_interrupted_while_it_mixes_cleans_up() {
    for (name, draft) in [("a.wav", "a.wav"), ("a.mp4", "a.mp4.wav")] {
        let project = long_film(name);
        signalled(&project, &format!("-o out/{name}"), draft, libc::SIGINT).exits_with(1).says(&["interrupted"]);
        assert_only_the_earlier(&project, name);
    }
}

#[test]
fn a_killed_export_leaves_the_earlier_file_whole() {
    let project = long_film("a.mp4");
    assert_eq!(signalled(&project, MANY_FRAMES, "a.mp4", libc::SIGKILL).code, None);
    assert_eq!(project.read("out/a.mp4"), EARLIER);
}

#[test]
fn more_than_six_hours_of_sound_are_refused_before_any_is_mixed() {
    for name in ["a.wav", "a.mp4"] {
        // Mixing would fail at once for want of room, and in other words.
        let project = Project::with(json!({ "id": "a", "durationMs": 30_000_000 }));
        project.write(&format!("out/{name}"), EARLIER);
        let mut command = project.command(&format!("render scene.json --to 21600001 -o out/{name}"));
        Running::start(with_little_room(&mut command)).finish().exits_with(1).says(&["six hours", "--to"]);
        assert_only_the_earlier(&project, name);
    }
}

fn with_little_room(command: &mut Command) -> &mut Command {
    const LIMIT: libc::rlimit = libc::rlimit { rlim_cur: 1 << 20, rlim_max: 1 << 20 };
    // SAFETY: `setrlimit` takes no lock and allocates nothing, so it may be called after a fork.
    unsafe {
        command.pre_exec(|| {
            libc::setrlimit(libc::RLIMIT_FSIZE, &LIMIT);
            Ok(())
        })
    }
}
