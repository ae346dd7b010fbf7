//! The cutscene that `cutscene new --from` makes of a painting.

use crate::media::{self, Cover, PictureFacts, StackedPlane};
use crate::model::{Blend, Point, Size};
use crate::source::{Code, LayerPath, Problem, files};
use serde_json::json;
use std::path::Path;

const LENGTH_MS: u32 = 10_000;
/// The parallax of the furthest plane. That of the nearest is 1.
const FURTHEST_PARALLAX: f64 = 0.2;
const LAST_ZOOM: f64 = 1.1;
/// How far the camera drifts, in widths of the painting. The zoom hides twice as much at any parallax up to 1.
const DRIFT: f64 = 0.02;
/// A plane whose paint is wider than this share of the painting is scenery.
const WIDEST_FIGURE: f64 = 0.5;

pub(super) struct PaintedScene {
    /// The whole file, laid out for a person to edit.
    pub text: String,
    pub warnings: Vec<Problem>,
}

/// A plane, and what decoding it has shown.
struct SeenPlane {
    plane: StackedPlane,
    cover: Cover,
    /// Its `place`, as JSON.
    place: String,
}

/// The scene for a file in `folder`. Every plane is decoded, so a damaged painting makes none.
pub(super) fn make(painting: &Path, folder: &Path) -> Result<PaintedScene, Problem> {
    if !LayerPath::is_painting(painting) {
        let problem = Problem::error(Code::UnknownFormat, format!("`{}` is no painting", painting.display()));
        return Err(problem.cure("name a whole file that ends in .psd or .psb; any paint program can save one"));
    }

    let mut planes = Vec::new();
    let mut warnings = Vec::new();
    for mut plane in media::planes_of(painting)? {
        let path = LayerPath { painting, layer: &plane.address }.to_path();
        warnings.append(&mut plane.warnings);
        warnings.extend(media::measure_picture(&path)?.warnings);
        let facts = media::inspect_picture(&path)?;
        planes.push(SeenPlane { plane, cover: facts.cover, place: place_of(facts) });
    }

    let written = files::way_from(folder, painting).to_string_lossy().replace('\\', "/");
    let [width, height] = media::measure_picture(painting)?.size;
    let id = json!(painting.file_stem().unwrap_or_default().to_string_lossy());
    let body = indented(scenery(&planes, &written, [width, height]), 3).join("\n");
    let text = format!(
        r#"{{
  "$schema": "./cutscenes.schema.json",
  "cutscenes": [
    {{
      "id": {id},
      "canvas": {{ "width": {width}, "height": {height} }},

{body}
    }}
  ]
}}
"#
    );
    Ok(PaintedScene { text, warnings })
}

/// A figure or a prop is anchored at its own middle, so that it scales and turns there. It stays where it was painted.
fn place_of(PictureFacts { size, cover, painted, .. }: PictureFacts) -> String {
    if cover == Cover::Clear || painted.size().x > WIDEST_FIGURE {
        return "{}".into();
    }
    let hundredths = (painted.center() * 100.0).map(f64::round);
    let Point { x, y } = hundredths * Size::from(size) / 100.0;
    let anchor = hundredths / 100.0;
    format!(r#"{{ "x": {x}, "y": {y}, "anchorX": {}, "anchorY": {} }}"#, anchor.x, anchor.y)
}

/// The lines of the camera and the layers.
fn scenery(planes: &[SeenPlane], written: &str, size: [u32; 2]) -> Vec<String> {
    let filmed = |key| [camera(size), vec![String::new()], list_of_planes(key, planes, written)].concat();

    let has_clear_ground = !planes.iter().any(SeenPlane::hides_all);
    let multiplies = planes.iter().any(|seen| seen.plane.blend == Blend::Multiply);
    if !(has_clear_ground && multiplies) {
        return filmed("imageSegments");
    }

    let opening = [
        "// The painting has a clear ground. In a group, its planes do not multiply with the black behind it.".into(),
        r#""imageSegments": ["#.into(),
        "  {".into(),
        format!(r#"    "endMs": {LENGTH_MS},"#),
    ];
    [opening.into(), indented(filmed("layers"), 2), vec!["  }".into(), "]".into()]].concat()
}

fn camera([width, height]: [u32; 2]) -> Vec<String> {
    let middle = f64::from(width) / 2.0;
    // The keys name `y` too, so that a key which moves it later leaves these two poses alone.
    let y = f64::from(height) / 2.0;
    let last_x = middle + (f64::from(width) * DRIFT).floor();
    let first = format!(r#"{{ "atMs": 0, "x": {middle}, "y": {y}, "zoom": 1 }}"#);
    let last = format!(r#"{{ "atMs": {LENGTH_MS}, "x": {last_x}, "y": {y}, "zoom": {LAST_ZOOM} }}"#);
    vec![
        "// The camera starts on the whole painting, drifts right, and closes in.".into(),
        r#""camera": {"#.into(),
        r#"  "easing": "EaseInOutSine","#.into(),
        format!(r#"  "keys": [{first}, {last}]"#),
        "},".into(),
    ]
}

fn list_of_planes(key: &str, planes: &[SeenPlane], written: &str) -> Vec<String> {
    let mut lines = vec![
        "// From back to front. The camera moves a plane by its parallax: 0 stays put, and 1 goes all the way.".into(),
        format!(r#""{key}": ["#),
    ];
    if planes.is_empty() {
        lines.push(format!(r#"  {{ "path": {}, "endMs": {LENGTH_MS}, "place": {{}} }}"#, json!(written)));
    }

    let nearest_depth = planes.last().map_or(0, |seen| seen.plane.depth);
    for (index, seen) in planes.iter().enumerate() {
        for clipped in &seen.plane.clipped {
            lines.push(format!("  // {written}#{clipped} is clipped to this plane, and so is a part of it."));
        }
        let in_front = &planes[index + 1..];
        let is_unseen = seen.cover == Cover::Clear || in_front.iter().any(SeenPlane::hides_all);
        let comma = if in_front.is_empty() { "" } else { "," };
        lines.push(format!("  {}{comma}", layer(seen, written, nearest_depth, is_unseen)));
    }
    lines.push("]".into());
    lines
}

fn layer(SeenPlane { plane, place, .. }: &SeenPlane, written: &str, nearest_depth: usize, is_unseen: bool) -> String {
    let path = json!(format!("{written}#{}", plane.address));
    let distance = (nearest_depth - plane.depth) as f64 / nearest_depth.max(1) as f64;
    let parallax = ((1.0 - distance * (1.0 - FURTHEST_PARALLAX)) * 100.0).round() / 100.0;
    let blend = match plane.blend {
        Blend::Normal => "",
        Blend::Add => r#", "blend": "add""#,
        Blend::Screen => r#", "blend": "screen""#,
        Blend::Multiply => r#", "blend": "multiply""#,
    };
    // An empty layer, or the paper under a sky, is no mistake in a painting.
    let allow = if is_unseen { format!(r#", "allow": ["{}"]"#, Code::UnseenLayer.name()) } else { String::new() };
    format!(r#"{{ "path": {path}, "endMs": {LENGTH_MS}, "place": {place}, "parallax": {parallax}{blend}{allow} }}"#)
}

impl SeenPlane {
    fn hides_all(&self) -> bool {
        self.cover == Cover::Opaque && self.plane.blend == Blend::Normal
    }
}

fn indented(lines: Vec<String>, steps: usize) -> Vec<String> {
    let indent = "  ".repeat(steps);
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("{indent}{line}") }).collect()
}
