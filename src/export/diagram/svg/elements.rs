//! The SVG elements that a diagram is drawn with. Where one takes `attributes`, they are written into its tag.

use super::wrapping::{LINE_HEIGHT, WrappedText};
use crate::export::diagram::content::LinkStyle;
use crate::export::markup::escaped;
use crate::model::{Point, Rect};

pub(super) const BACKGROUND_COLOUR: &str = "#f8fafc";
/// How far under the top of a line of text its baseline lies.
const BASELINE: f64 = 13.0;

/// One line of text, whose top is at `at`.
pub(super) fn text(line: &str, at: Point, attributes: &str) -> String {
    text_on_baseline(line, at.x, at.y + BASELINE, attributes)
}

/// Lines of text, the first of which has its top at `at`.
pub(super) fn text_block(text: &WrappedText, at: Point, attributes: &str) -> String {
    let mut svg = String::new();
    for (index, line) in text.lines().iter().enumerate() {
        let baseline = at.y + BASELINE + LINE_HEIGHT * index as f64;
        svg += &text_on_baseline(line, at.x, baseline, attributes);
    }
    svg + "\n"
}

fn text_on_baseline(line: &str, x: f64, y: f64, attributes: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{}</text>", escaped(line))
}

pub(super) fn rect(place: Rect, attributes: &str) -> String {
    let Point { x, y } = place.min;
    let Point { x: width, y: height } = place.size();
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {attributes}/>\n")
}

/// The line of a link, along SVG's path commands.
pub(super) fn link_line(commands: &str, style: LinkStyle) -> String {
    let colour = style.colour();
    let dashes = match style {
        LinkStyle::Solid => "none",
        LinkStyle::Dotted => "2 4",
        LinkStyle::Dashed => "8 4",
    };
    let stroke = format!(r#"stroke="{colour}" stroke-width="1.6" stroke-dasharray="{dashes}""#);
    format!("<path d=\"{commands}\" fill=\"none\" {stroke}/>\n")
}
