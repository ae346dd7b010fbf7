//! A GPU that fails in mid-run, by way of `failing_gpu.cpp`.

use crate::cpp::{build, compiler, repository};
use crate::drivers::Served;
use crate::support::{BLUE, Project, RED, Running, Screen, is_near, wait_until};
use serde_json::json;
use std::io::Read;
use std::process::{Command, Stdio};

const OUT_OF_MEMORY: i32 = -2;
const DEVICE_LOST: i32 = -4;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;

const OFFSCREEN_FAULTS: [(&str, i32); 4] = [
    ("vkQueueSubmit", DEVICE_LOST),
    ("vkQueueSubmit", OUT_OF_MEMORY),
    ("vkWaitSemaphores", DEVICE_LOST),
    ("vkWaitSemaphores", OUT_OF_MEMORY),
];

/// An hour's zoom into a picture under a line, and the failing loader beside it.
fn project() -> Project {
    let layer = json!({ "path": "a.png", "endMs": 3_000_000, "to": { "scale": 1000 } });
    let lines = json!([{ "text": "Раз", "waitForConfirm": true }]);
    let project = Project::with(json!({ "id": "zoom", "imageSegments": [layer], "lines": lines }));
    project.plain("a.png", BLUE);
    let real = Command::new("g++").arg("-print-file-name=libvulkan.so.1").output().unwrap().stdout;
    build(
        compiler("g++")
            // Once unloaded, it would lose its name to the real one.
            .arg("-Wl,-z,nodelete")
            .args(["-shared", "-fPIC", &format!("-DREAL_LOADER={:?}", String::from_utf8_lossy(&real).trim()), "-o"])
            .args([project.path("libvulkan.so.1"), repository("tests/host/failing_gpu.cpp")]),
    );
    project
}

fn command(project: &Project, line: &str) -> Command {
    let mut command = project.command(&format!("{line} --size 320x180"));
    command.env("LD_LIBRARY_PATH", project.path("")).env("WGPU_BACKEND", "vulkan");
    command
}

#[test]
fn a_window_draws_again_after_its_surface_or_its_device_is_lost() {
    let (screen, project) = (Screen::new([320, 180]), project());
    let window = screen.open(&mut command(&project, "play scene.json --watch --events"));
    let faults = ["vkAcquireNextImageKHR", "vkQueuePresentKHR"]
        .into_iter()
        .flat_map(|call| [DEVICE_LOST, SURFACE_LOST, OUT_OF_DATE].map(|failure| (call, failure)))
        .chain([("vkQueueSubmit", DEVICE_LOST), ("vkQueueSubmit", OUT_OF_MEMORY)]);
    for ((call, failure), colour) in faults.zip([RED, BLUE].into_iter().cycle()) {
        project.write(call, failure.to_string());
        wait_until(&format!("{call} to give {failure}"), || !project.path(call).exists());
        project.plain("a.png", colour);
        screen.wait_to_show("the saved picture", |frame| is_near(frame.center(), colour));
    }
    assert_eq!(window.events().all("started").len(), 1);
}

#[test]
fn offscreen_a_lost_device_costs_the_game_no_frame() {
    let project = project();
    let mut player = Served::new(&mut command(&project, "serve --offscreen"));
    player.ask("load", json!({ "path": "scene.json" }));
    player.start("zoom").step(500).ask("frame", json!({ "path": "before.raw" }));
    for (call, failure) in OFFSCREEN_FAULTS {
        project.write(call, failure.to_string()).write("after.raw", "");
        while project.path(call).exists() {
            player.ask("frame", json!({ "path": "after.raw" }));
        }
        assert!(project.read("after.raw") == project.read("before.raw"), "after {call} gave {failure}");
    }
}

#[test]
fn an_export_stops_with_a_message_when_its_device_is_lost() {
    let project = project();
    for (call, failure) in OFFSCREEN_FAULTS {
        let mut export = Running::start_with(&mut command(&project, "render scene.json -o -"), |_| Stdio::piped());
        let mut frames = export.child.stdout.take().unwrap();
        frames.read_exact(&mut [0]).unwrap();
        project.write(call, failure.to_string());
        std::io::copy(&mut frames, &mut std::io::sink()).unwrap();
        export.finish().exits_with(3).says(&["the GPU failed"]);
    }
}

#[test]
fn a_lasting_fault_is_told_once_and_opengl_takes_over_or_else_the_player_exits() {
    let (screen, project) = (Screen::new([320, 180]), project());
    project.write("lasting", "").write("vkQueuePresentKHR", DEVICE_LOST.to_string());
    screen
        .start(&mut command(&project, "play scene.json"))
        .finish()
        .exits_with(3)
        .says(&["the GPU failed", "llvmpipe"]);

    let window = screen.open(command(&project, "play scene.json --watch").env_remove("WGPU_BACKEND"));
    window.wait_to_say("the GPU failed");
    project.plain("a.png", RED);
    screen.wait_to_show("the saved picture", |frame| is_near(frame.center(), RED));
    assert_eq!(window.process.stderr().matches("the GPU failed").count(), 1);
}
