//! Layers whose pictures move: sheets, numbered files, and animated PNG and WebP.

use crate::support::{BLACK, BLUE, Disposal, Frame, GREEN, Patch, Project, RED, Rgb, Running, Screen, WHITE, animated};
use fastrand::Rng;
use image::RgbaImage;
use serde_json::{Value, json};
use std::cell::Cell;
use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

const SIZE: [u32; 2] = [32, 18];
const ANIMATED: [&str; 2] = ["a.png", "a.webp"];

/// Makes `scene.json` one layer, which lasts a second unless it says otherwise.
fn show(project: &Project, mut layer: Value) -> &Project {
    if layer["endMs"].is_null() {
        layer["endMs"] = 1000.into();
    }
    project.json("scene.json", json!({ "id": "a", "imageSegments": [layer] }))
}

fn colours(project: &Project, arguments: &str) -> Vec<Rgb> {
    project.film(&format!("scene.json {arguments}"), SIZE).iter().map(Frame::center).collect()
}

fn paint_sheet(project: &Project, frames: &[Rgb]) {
    project.picture("sheet.png", [32 * frames.len() as u32, 18], |x, _| {
        let [red, green, blue] = frames[x as usize / 32];
        [red, green, blue, 255]
    });
}

/// Red, green and blue for 200 ms each, in every form, and the layer that shows each form.
fn every_form() -> (Project, [Value; 5]) {
    let project = Project::new();
    paint_sheet(&project, &[RED, GREEN, BLUE]);
    for (number, colour) in [RED, GREEN, BLUE].into_iter().enumerate() {
        project.plain(&format!("zero/{number}.png"), colour).plain(&format!("one/f{:03}.png", number + 1), colour);
    }
    for name in ANIMATED {
        project.write(name, animated(name, &[RED, GREEN, BLUE].map(|colour| Patch::plain(SIZE, colour, 200))));
    }

    let layers = [
        json!({ "path": "sheet.png", "frames": 3, "fps": 5 }),
        json!({ "path": "zero/%d.png", "fps": 5 }),
        json!({ "path": "one/f%03d.png", "fps": 5 }),
        json!({ "path": "a.png", "fps": 60 }),
        json!({ "path": "a.webp" }),
    ];
    (project, layers)
}

#[test]
fn every_form_loops_from_its_layers_start_unless_it_holds() {
    let (project, layers) = every_form();
    for mut layer in layers {
        assert_eq!(colours(show(&project, layer.clone()), "--fps 5"), [RED, GREEN, BLUE, RED, GREEN], "{layer}");
        layer["startMs"] = 200.into();
        layer["hold"] = true.into();
        assert_eq!(colours(show(&project, layer.clone()), "--fps 5"), [BLACK, RED, GREEN, BLUE, BLUE], "{layer}");
    }
}

#[test]
fn a_placed_layer_has_the_size_of_one_frame_and_takes_no_colour_from_the_next() {
    let (project, layers) = every_form();
    for mut layer in layers {
        layer["endMs"] = 1000.into();
        layer["place"] = json!({ "x": 10, "y": 4, "anchorX": 0, "anchorY": 0 });
        let canvas = json!({ "width": 64, "height": 36 });
        project.json("scene.json", json!({ "id": "a", "canvas": canvas, "imageSegments": [layer] }));

        let frame = project.frame("scene.json --size 256x144 --at 300");
        assert_eq!(frame.bounds(|[_, green, _]| green > 127), Some([40..168, 16..88]), "{layer}");
        assert_eq!(frame.count(|[red, _, blue]| red > 0 || blue > 0), 0, "{layer}");
    }
}

#[test]
fn twelve_frames_a_second_come_one_for_one_in_an_export_at_that_rate() {
    let project = Project::new();
    let shades: Vec<_> = (0..7).map(|number| [number * 30, 0, 0]).collect();
    paint_sheet(&project, &shades);
    show(&project, json!({ "path": "sheet.png", "frames": 7, "endMs": 5000 }));
    assert!(colours(&project, "--fps 12").iter().eq(shades.iter().cycle().take(60)));
}

#[test]
fn frames_of_no_length_are_passed_over_unless_all_are_such() {
    let project = Project::new();
    for name in ANIMATED {
        let timed = |lengths: [u16; 3]| [0, 1, 2].map(|at| Patch::plain(SIZE, [RED, GREEN, BLUE][at], lengths[at]));
        show(&project, json!({ "path": name, "fps": 5 }));
        project.write(name, animated(name, &timed([400, 0, 200])));
        assert_eq!(colours(&project, "--fps 5"), [RED, RED, BLUE, RED, RED]);
        project.write(name, animated(name, &timed([0; 3])));
        assert_eq!(colours(&project, "--fps 5"), [RED, GREEN, BLUE, RED, GREEN]);
    }
}

fn random_patches(rng: &mut Rng, disposals: &[Disposal]) -> Vec<Patch> {
    let patch = |index| {
        let is_whole = index == 0 || rng.u8(..4) == 0;
        let corner = SIZE.map(|side| if is_whole { 0 } else { rng.u32(..side / 2) * 2 });
        let side = |axis: usize| if is_whole { SIZE[axis] } else { rng.u32(1..=SIZE[axis] - corner[axis]) };
        let [width, height] = [0, 1].map(side);

        let [red, green, blue] = [(); 3].map(|()| rng.u8(..));
        let pixel = |x, y| [red, green, blue, [255, 128, 0][(x + y + index) as usize % 3]].into();
        let pixels = RgbaImage::from_fn(width, height, pixel).into();
        Patch { pixels, corner, ms: 100, blends: rng.bool(), disposal: disposals[rng.usize(..disposals.len())] }
    };
    (0..40).map(patch).collect()
}

/// Each frame over black, painted with premultiplied floats.
fn painted(patches: &[Patch]) -> Vec<Frame> {
    let mut canvas = [[[0.0_f32; 4]; SIZE[0] as usize]; SIZE[1] as usize];
    let mut frames = Vec::new();
    for patch in patches {
        let mut disposed = canvas;
        for (x, y, pixel) in patch.pixels.to_rgba32f().enumerate_pixels() {
            let [column, row] = [x + patch.corner[0], y + patch.corner[1]].map(|at| at as usize);
            let [red, green, blue, alpha] = pixel.0;
            let kept = if patch.blends { 1.0 - alpha } else { 0.0 };
            let under = canvas[row][column];
            canvas[row][column] = [0, 1, 2, 3].map(|at| [red, green, blue, 1.0][at] * alpha + under[at] * kept);
            disposed[row][column] = match patch.disposal {
                Disposal::Keep => canvas[row][column],
                Disposal::Clear => [0.0; 4],
                Disposal::Restore => under,
            };
        }
        let colour = |x, y| [0, 1, 2].map(|at| (canvas[y as usize][x as usize][at] * 255.0).round() as u8);
        frames.push(Frame::painted(SIZE, colour));
        canvas = disposed;
    }
    frames
}

#[test]
fn any_blending_and_disposal_gives_the_same_frames_played_or_sought() {
    let all = [Disposal::Keep, Disposal::Clear, Disposal::Restore];
    let project = Project::new();
    for (seed, (name, disposals)) in (0..4).zip([("a.png", &all[..]), ("a.webp", &all[..2])].into_iter().cycle()) {
        let patches = random_patches(&mut Rng::with_seed(seed), disposals);
        let expected = painted(&patches);
        show(&project, json!({ "path": name, "endMs": 80_000 })).write(name, animated(name, &patches));

        // A frame every 2.5 s is 25 frames on, or round the loop and 15 back.
        for (arguments, first, stride) in [("--fps 10 --to 4500", 0, 1), ("--fps 0.4 --from 1700", 17, 25)] {
            for (index, frame) in project.film(&format!("scene.json {arguments}"), SIZE).iter().enumerate() {
                frame.assert_like(&expected[(first + index * stride) % expected.len()], 3);
            }
        }
    }
}

#[test]
fn an_animated_png_may_have_sixteen_bits() {
    let project = Project::new();
    let mut patches = [RED, GREEN].map(|colour| Patch::plain(SIZE, colour, 500));
    for patch in &mut patches {
        patch.pixels = patch.pixels.to_rgb16().into();
    }
    show(&project, json!({ "path": "a.png" })).write("a.png", animated("a.png", &patches));
    assert_eq!(colours(&project, "--fps 2"), [RED, GREEN]);
}

#[test]
fn layers_play_one_file_out_of_step() {
    let (project, layers) = every_form();
    for layer in layers {
        let half = |x: u32, start: u32| {
            let mut half = layer.clone();
            half["place"] = json!({ "x": x, "scale": 30 });
            half["startMs"] = start.into();
            half["endMs"] = 1000.into();
            half
        };
        project.json("scene.json", json!({ "id": "a", "imageSegments": [half(480, 0), half(1440, 200)] }));
        let halves = project.film("scene.json --fps 5", SIZE).into_iter().map(|frame| [8, 24].map(|x| frame.at(x, 9)));
        assert!(halves.eq([[RED, BLACK], [GREEN, RED], [BLUE, GREEN], [RED, BLUE], [GREEN, RED]]), "{layer}");
    }
}

#[test]
fn an_animated_file_is_still_outside_a_layer_or_as_one_frame_even_if_its_end_is_lost() {
    let (project, _) = every_form();
    let whole = project.read("a.png");
    project.write("a.png", &whole[..whole.len() - 30]);
    assert_eq!(colours(show(&project, json!({ "path": "a.png", "frames": 1 })), "--fps 5"), [RED; 5]);

    project.json("scene.json", json!({ "id": "a", "durationMs": 1000, "fadeOutMs": 1_000_000 }));
    assert_eq!(colours(&project, "--fps 5 --to 1000 --world a.png"), [RED; 5]);
}

/// The colours of an export at five frames a second, which `meddle` interrupts after `count` of them.
fn colours_despite(project: &Project, count: usize, meddle: impl FnOnce()) -> Vec<Rgb> {
    // A frame is larger than a pipe holds, so the player waits for the test.
    const FRAME_BYTES: usize = 320 * 180 * 4;
    let mut command = project.command("render scene.json --fps 5 --size 320x180 -o -");
    let mut player = Running::start_with(&mut command, |_| Stdio::piped());
    let mut pipe = player.child.stdout.take().unwrap();

    let mut bytes = vec![0; count * FRAME_BYTES];
    pipe.read_exact(&mut bytes).unwrap();
    meddle();
    pipe.read_to_end(&mut bytes).unwrap();
    player.finish().succeeds();
    bytes.chunks(FRAME_BYTES).map(|frame| [frame[0], frame[1], frame[2]]).collect()
}

fn shades(count: u8) -> Vec<Rgb> {
    (0..count).map(|number| [number, 255 - number, 0]).collect()
}

#[test]
fn a_short_loop_is_read_only_the_first_time_round() {
    let project = Project::new();
    for (number, colour) in shades(20).into_iter().enumerate() {
        project.plain(&format!("f/{number}.png"), colour);
    }
    show(&project, json!({ "path": "f/%d.png", "fps": 5, "endMs": 12_000 }));
    assert_eq!(colours_despite(&project, 20, || fs::remove_dir_all(project.path("f")).unwrap()), shades(20).repeat(3));
}

#[test]
fn a_sheet_is_read_once() {
    let project = Project::new();
    paint_sheet(&project, &shades(40));
    show(&project, json!({ "path": "sheet.png", "frames": 40, "fps": 5, "hold": true, "endMs": 8000 }));
    assert_eq!(colours_despite(&project, 1, || fs::remove_file(project.path("sheet.png")).unwrap()), shades(40));
}

#[test]
fn an_animated_file_is_not_read_again_from_its_start() {
    let project = Project::new();
    let patches: Vec<_> =
        shades(40).into_iter().map(|at| Patch { blends: true, ..Patch::plain(SIZE, at, 200) }).collect();
    for name in ANIMATED {
        let mut bytes = animated(name, &patches);
        show(&project, json!({ "path": name, "hold": true, "endMs": 8000 })).write(name, &bytes);

        let quarter = bytes.len() / 4;
        bytes[..quarter].fill(0);
        let overwrite = || {
            let mut file = fs::File::options().write(true).open(project.path(name)).unwrap();
            file.write_all(&bytes).unwrap();
        };
        assert_eq!(colours_despite(&project, 15, overwrite), shades(40));
    }
}

#[test]
fn a_window_that_cannot_keep_up_never_goes_back_or_black_and_comes_to_the_last_frame() {
    const LARGE: [u32; 2] = [2400, 1350];
    let shade = |frame: u32| [50 + (frame / 25 * 25) as u8, 0, 0];
    let project = Project::new();
    let mut patches = vec![Patch::plain(LARGE, shade(0), 10)];
    for frame in 0..200 {
        patches.push(Patch { corner: [1100, 600], ..Patch::plain([200, 150], shade(frame), 10) });
        let name = format!("f/{frame}.png");
        if frame % 25 == 0 {
            project.picture(&name, LARGE, |_, _| [shade(frame)[0], 0, 0, 255]);
        } else {
            project.write(&name, project.read(&format!("f/{}.png", frame - 1)));
        }
    }
    project.write("a.png", animated("a.png", &patches));

    for path in ["f/%d.png", "a.png"] {
        show(&project, json!({ "path": path, "fps": 100, "hold": true, "endMs": 1_000_000 }));
        let screen = Screen::new([160, 90]);
        let _window = screen.play(&project, "scene.json --size 160x90");
        let last_seen = Cell::new(BLACK);
        screen.wait_to_show("the last frame", |frame| {
            assert!(last_seen.replace(frame.center()) <= frame.center(), "{path}");
            frame.center() == shade(199)
        });
    }
}

#[test]
fn a_numbered_path_is_found_however_it_is_typed() {
    let (project, _) = every_form();
    for other in ["one/f04.png", "one/f004.png.bak", "one/g004.png", "one/f0004.png"] {
        project.write(other, project.read("zero/0.png"));
    }
    for (path, is_exact) in [(" one\\f%03d.png ", true), ("./one/f%3d.png", true), ("ONE/F%03D.PNG", false)] {
        show(&project, json!({ "path": path, "fps": "5" }));
        assert_eq!(colours(&project, "--fps 5"), [RED, GREEN, BLUE, RED, GREEN], "{path}");
        assert_eq!(project.run("check scene.json --json").succeeds().text().contains("inexact-path"), !is_exact);
    }
}

#[test]
fn a_file_that_is_really_named_with_a_percent_sign_is_that_file() {
    let (project, _) = every_form();
    show(project.plain("zero/%d.png", WHITE), json!({ "path": "zero/%d.png", "fps": 5 }));
    assert_eq!(colours(&project, "--fps 5"), [WHITE; 5]);
}

/// `check` and `render` both fail, and say all of this at the layer's line.
#[track_caller]
fn assert_refused(project: &Project, layer: Value, phrases: &[&str]) {
    let checked = show(project, layer).run("check scene.json").exits_with(1).text();
    assert!(phrases.iter().all(|phrase| checked.contains(phrase)) && checked.contains("scene.json:"), "{checked}");
    project.run("render scene.json --fps 5 --size 32x18 -o -").exits_with(1).says(phrases);
}

#[test]
fn each_fault_of_numbered_frames_is_named() {
    let (project, _) = every_form();
    let layer = || json!({ "path": "one/f%03d.png", "fps": 5 });
    assert_refused(&project, json!({ "path": "one/f%04d.png" }), &["cannot find", "did you mean `f%03d.png`"]);
    assert_refused(&project, json!({ "path": "two/f%03d.png" }), &["cannot find `two/f%03d.png`"]);
    assert_refused(&project, json!({ "path": "one/f%03d.png", "frames": 2 }), &["`frames`", "has 3 files"]);

    let whole = project.read("one/f002.png");
    project.picture("one/f002.png", [16, 9], |_, _| [255; 4]);
    assert_refused(&project, layer(), &["`one/f002.png` is 16 x 9", "`one/f001.png` is 32 x 18"]);
    project.write("one/f002.png", &whole[..whole.len() / 2]);
    assert_refused(&project, layer(), &["cannot read `one/f002.png`", "half-written"]);
    fs::remove_file(project.path("one/f002.png")).unwrap();
    assert_refused(&project, layer(), &["lacks the frame `one/f002.png`", "`f003.png`"]);
    fs::remove_file(project.path("one/f001.png")).unwrap();
    assert_refused(&project, layer(), &["lacks the frame `one/f001.png`", "from 0 or 1"]);
}

#[test]
fn a_half_written_or_damaged_animated_file_is_named() {
    let (project, _) = every_form();
    for name in ANIMATED {
        let mut bytes = project.read(name);
        project.write(name, &bytes[..bytes.len() - 20]);
        assert_refused(&project, json!({ "path": name }), &[name, "ends too early"]);

        let last_pixels = bytes.windows(4).rposition(|name| name == b"fdAT" || name == b"VP8L").unwrap();
        bytes[last_pixels + 8] ^= 0xff;
        assert_refused(project.write(name, bytes), json!({ "path": name }), &[name, "frame 3"]);
    }
}

#[test]
fn a_sheet_that_does_not_divide_plays_with_a_warning() {
    let (project, _) = every_form();
    show(&project, json!({ "path": "sheet.png", "frames": 5 }));
    assert!(project.run("check scene.json --json").succeeds().text().contains("frame-size"));
    project.run("render scene.json --at 0 -o a0.png").succeeds().says(&["96 pixels wide", "5 frames"]);
    assert_refused(&project, json!({ "path": "sheet.png", "frames": 97 }), &["96 pixels wide", "97 frames"]);
}

#[test]
fn no_export_writes_over_a_frame() {
    let (project, _) = every_form();
    let before = project.read("one/f003.png");
    show(&project, json!({ "path": "one/f%03d.png" }));
    for output in ["--at 0 -o one/f003.png", "-o one/f%03d.png"] {
        project.run(&format!("render scene.json {output}")).exits_with(1).says(&["in use"]);
    }
    assert_eq!(project.read("one/f003.png"), before);
    assert_eq!(project.names_in("one").len(), 3);
}
