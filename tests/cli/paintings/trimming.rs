//! Only the painted part of a plane is kept, which nothing that is drawn may show.

use super::*;

/// An export of this size is kept whole.
const CANVAS: [u32; 2] = [640, 360];

/// `part.png` and `a.psd#Part` are the same picture, and so are `other.png` and `a.psd#Other`.
fn with_exports() -> Project {
    let patch = |left: u32, top: u32| {
        move |x: u32, y: u32| {
            let is_painted = (left..left + 150).contains(&x) && (top..top + 90).contains(&y);
            if is_painted { [(x * 5) as u8, (y * 3) as u8, 200, if x % 50 < 40 { 255 } else { 99 }] } else { [0; 4] }
        }
    };

    let project = Project::new();
    let mut layers = Vec::new();
    for (name, paint) in [("Part", patch(203, 101)), ("Other", patch(0, 130))] {
        project.picture(&format!("{}.png", name.to_lowercase()), CANVAS, paint);
        layers.push(PaintedLayer::new(name, [0, 0], RgbaImage::from_fn(640, 360, |x, y| paint(x, y).into())));
    }
    project.write("a.psd", Painting::new(CANVAS, layers).bytes());
    project
}

/// Plays files that name the two exports, and then the same files with the two layers in their place.
#[track_caller]
fn assert_alike(files: &[(&str, String)], arguments: &str) {
    let project = with_exports();
    for size in [CANVAS, [213, 120]] {
        let [exported, layered] = [["part.png", "other.png"], ["a.psd#Part", "a.psd#Other"]].map(|[part, other]| {
            for (name, text) in files {
                project.write(name, text.replace("part.png", part).replace("other.png", other));
            }
            project.film(&format!("{} {arguments}", files[0].0), size)
        });

        assert!(exported.len() > 3 && exported.len() == layered.len());
        for (layered, exported) in layered.iter().zip(&exported) {
            layered.assert_like(exported, 6);
        }
    }
}

#[test]
fn a_plane_is_drawn_as_its_export_is_in_every_role() {
    let roles = [
        json!({ "path": "part.png" }),
        json!({ "path": "other.png", "place": { "rotation": 30, "scaleX": -1 } }),
        json!({ "path": "part.png", "place": { "scale": 0.5 }, "tile": "x" }),
        json!({ "path": "part.png", "place": { "scale": 0.5 }, "tile": "both" }),
        json!({ "path": "part.png", "place": {}, "frames": 2, "fps": 1 }),
        json!({ "color": "#fff", "mask": "other.png" }),
        json!({ "color": "#fff", "fadeInMs": 900, "enter": { "mask": "part.png" } }),
    ];
    let mut layers = vec![json!({ "color": "#246", "endMs": roles.len() * 1000 })];
    for (mut layer, at) in roles.into_iter().zip(0..) {
        layer["startMs"] = json!(at * 1000);
        layer["endMs"] = json!(at * 1000 + 1000);
        layers.push(layer);
    }
    let scene = json!({ "id": "a", "canvas": { "width": 640, "height": 360 }, "imageSegments": layers });
    assert_alike(&[("scene.json", scene.to_string())], "--fps 2");
}

#[test]
fn a_plane_is_drawn_as_its_export_is_in_a_script() {
    let faces = json!({ "calm": "part.png", "glad": "other.png" });
    let cast = json!({ "actors": { "ann": { "expressions": faces } } });
    let theme = json!({ "theme": { "boxImage": "part.png", "slice": 120 } });
    let script = "*CUTSCENE: s\n*BG: other.png\n*ANN: calm\nOne.\n*BG: part.png\n*ANN: glad\nTwo.\n*END_CUTSCENE\n";
    let files = [("s.cues", script.into()), ("cast.json", cast.to_string()), ("theme.json", theme.to_string())];
    assert_alike(&files, "--fps 10");
}

#[test]
fn a_plane_that_shrinks_leaves_no_trail_and_takes_the_memory_of_its_paint() {
    let project = with_exports();
    let keys = json!([{ "atMs": 0, "scale": 1 }, { "atMs": 200, "scale": 0.1 }]);
    let megabytes = ["part.png", "a.psd#Part"].map(|path| {
        let layer = json!({ "path": path, "endMs": 300, "place": {}, "keys": keys });
        project.json(
            "scene.json",
            json!({ "id": "a", "canvas": { "width": 640, "height": 360 }, "imageSegments": [layer] }),
        );
        let [columns, rows] = project.frame("scene.json --at 250 --size 640x360").bounds(|it| it != BLACK).unwrap();
        assert!(columns.len() < 22 && rows.len() < 16, "{path}: {columns:?} {rows:?}");

        let figures = project.run("bench scene.json --json --size 640x360").succeeds().stdout;
        serde_json::from_slice::<Value>(&figures).unwrap()["peak_texture_mb"].as_f64().unwrap()
    });
    assert!(megabytes[1] < megabytes[0] / 3.0, "{megabytes:?}");
}

#[test]
fn a_large_export_that_is_mostly_clear_is_trimmed_too() {
    let layer = json!({ "path": "a.png", "endMs": 100, "to": { "centerX": 0.4, "scale": 1.2 } });
    let project = Project::with(json!({ "id": "a", "imageSegments": [layer] }));

    // Two corners that are all but clear keep the whole picture.
    let [(trimmed, trimmed_mb), (whole, whole_mb)] = [0, 1].map(|corner_alpha| {
        project.picture("a.png", [1280, 720], |x, y| match (x, y) {
            (300..600, 200..500) => [(x * 5) as u8, (y * 3) as u8, 200, 255],
            (0, 0) | (1279, 719) => [0, 0, 0, corner_alpha],
            _ => [0; 4],
        });
        let figures = project.run("bench scene.json --json").succeeds().stdout;
        let megabytes = serde_json::from_slice::<Value>(&figures).unwrap()["peak_texture_mb"].as_f64().unwrap();
        (project.frame("scene.json --at 50"), megabytes)
    });
    trimmed.assert_like(&whole, 3);
    assert!(trimmed_mb < whole_mb / 5.0, "{trimmed_mb} and {whole_mb}");
}
