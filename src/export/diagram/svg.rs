//! A diagram as SVG.

use super::layout::{self, Layout, Route};
use super::{Card, Diagram, Link, Stroke};
use crate::export::markup::escaped;
use crate::media;
use crate::model::{Point, Rect, Size, xy};
use crate::source::Asset;
use std::collections::HashMap;

/// The viewer chooses the font, so widths are reckoned by a generous letter.
const LETTER: f64 = 7.4;
const ROW: f64 = 17.0;
const FACE: f64 = 44.0;
const MOST_FACES: usize = 8;

/// Rows of at most `width` letters, and at most `most` of them.
fn wrapped<'a>(texts: impl IntoIterator<Item = &'a String>, width: usize, most: usize) -> Vec<String> {
    let mut rows = Vec::<String>::new();
    for text in texts.into_iter().take(most + 1) {
        let first = rows.len();
        for word in text.split_whitespace().take(width * most) {
            let word: String = if word.chars().count() > 2 * width {
                word.chars().take(2 * width).chain(['…']).collect()
            } else {
                word.into()
            };
            match rows[first..].last_mut().filter(|row| row.chars().count() + 1 + word.chars().count() <= width) {
                Some(row) => row.extend([" ", &word]),
                None => rows.push(word),
            }
        }
    }
    if rows.len() > most {
        rows.truncate(most);
        rows[most - 1].push_str(" …");
    }
    rows
}

fn size_of(rows: &[String]) -> Size {
    xy(rows.iter().map(|row| row.chars().count()).max().unwrap_or_default() as f64 * LETTER, rows.len() as f64 * ROW)
}

/// A card's words, in rows.
struct Words {
    heading: Vec<String>,
    kind: Vec<String>,
    text: Vec<String>,
}

impl Words {
    fn of(card: &Card) -> Self {
        Self {
            heading: wrapped([&card.heading], 26, 3),
            kind: wrapped([&card.kind], 36, 2),
            text: wrapped(&card.text, 32, 6),
        }
    }

    fn size(&self, card: &Card) -> Size {
        let faces = card.faces.len().min(MOST_FACES) as f64;
        let parts = [
            size_of(&self.heading) * xy(1.25, 1.0),
            size_of(&self.kind) * xy(0.9, 1.0),
            size_of(&self.text),
            xy(faces * (FACE + 24.0), faces.min(1.0) * (FACE + 22.0)),
        ];
        parts.into_iter().fold(xy(70.0, 0.0), |size, part| xy(size.x.max(part.x), size.y + part.y)) + xy(24.0, 22.0)
    }
}

pub(super) fn write(diagram: &Diagram) -> String {
    let words: Vec<_> = diagram.cards.iter().map(Words::of).collect();
    let labels: Vec<_> = diagram.links.iter().map(|link| wrapped([&link.label], 24, 4)).collect();
    let sizes: Vec<_> = diagram.cards.iter().zip(&words).map(|(card, words)| (words.size(card), card.row)).collect();
    let layout =
        layout::arrange(&sizes, &diagram.links, &labels.iter().map(|label| size_of(label)).collect::<Vec<_>>());
    let corner =
        xy(if diagram.rows.is_empty() { 30.0 } else { 110.0 }, if diagram.legend.is_empty() { 70.0 } else { 100.0 });
    let size = (layout.size + corner + 30.0)
        .max(xy(60.0 + 12.0 * diagram.title.chars().count() as f64, 0.0))
        .max(xy(40.0 + 190.0 * diagram.legend.len() as f64, 0.0))
        .map(f64::ceil);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" font-family=\"'Noto Sans', 'Segoe UI', sans-serif\" font-size=\"12.5\" fill=\"#1e293b\">\n\
         <rect width=\"{0}\" height=\"{1}\" fill=\"#f8fafc\"/>\n",
        size.x, size.y
    );
    svg += &text(std::slice::from_ref(&diagram.title), xy(30.0, 24.0), "font-size=\"20\" font-weight=\"bold\"");
    for (index, (stroke, meaning)) in diagram.legend.iter().enumerate() {
        let start = xy(30.0 + 190.0 * index as f64, 66.0);
        svg += &(path(&format!("M{} {}h40", start.x, start.y), *stroke)
            + &text(&[meaning.to_string()], start + xy(48.0, -9.0), ""));
    }
    svg += &format!("<g transform=\"translate({} {})\">\n", corner.x, corner.y);
    for (name, (top, bottom)) in diagram.rows.iter().zip(layout.rows.iter().step_by(2)) {
        svg += &format!(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"#e9eef5\"/>\n",
            -corner.x,
            top - 10.0,
            size.x,
            bottom - top + 20.0
        );
        svg += &text(
            std::slice::from_ref(name),
            xy(16.0 - corner.x, (top + bottom - ROW) / 2.0),
            "font-weight=\"bold\" fill=\"#64748b\"",
        );
    }
    let anchors = anchors(&layout);
    svg.extend(
        diagram
            .links
            .iter()
            .zip(&layout.routes)
            .zip(anchors)
            .map(|((link, route), ends)| arrow(link, route, ends, &layout)),
    );
    svg.extend(
        labels
            .iter()
            .zip(&layout.routes)
            .filter(|(rows, _)| !rows.is_empty())
            .map(|(rows, route)| label(rows, route.places[0].0)),
    );
    let mut thumbnails = HashMap::new();
    svg.extend(
        diagram
            .cards
            .iter()
            .zip(&words)
            .zip(&layout.cards)
            .map(|((card, words), place)| draw_card(card, words, *place, &mut thumbnails)),
    );
    svg += "</g>\n<defs>\n";
    let mut thumbnails: Vec<_> = thumbnails.into_values().flatten().collect();
    thumbnails.sort();
    svg.extend(thumbnails.into_iter().map(|(id, png)| {
        format!("<image id=\"face{id}\" width=\"{FACE}\" height=\"{FACE}\" href=\"data:image/png;base64,{png}\"/>\n")
    }));
    svg + "</defs>\n</svg>\n"
}

/// From the top of the first row.
fn text(rows: &[String], at: Point, style: &str) -> String {
    let row = |(index, row): (usize, &String)| {
        format!("<text x=\"{:.1}\" y=\"{:.1}\" {style}>{}</text>", at.x, at.y + 13.0 + ROW * index as f64, escaped(row))
    };
    rows.iter().enumerate().map(row).collect()
}

fn rect(place: Rect, style: &str) -> String {
    format!(
        "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" {style}/>\n",
        place.min.x,
        place.min.y,
        place.size().x,
        place.size().y
    )
}

fn path(data: &str, stroke: Stroke) -> String {
    let (colour, dashes, _) = stroke.style();
    format!(
        "<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.6\" stroke-dasharray=\"{dashes}\"/>\n"
    )
}

fn label(rows: &[String], place: Rect) -> String {
    rect(place.grown(2.0), "rx=\"5\" fill=\"#f8fafc\"")
        + &text(rows, place.point(xy(0.5, 0.0)), "text-anchor=\"middle\" fill=\"#334155\"")
        + "\n"
}

/// Where each route meets its upper and its lower card. Routes share an edge in the order in which they come to it.
fn anchors(layout: &Layout) -> Vec<[Point; 2]> {
    let mut edges = HashMap::<(usize, bool), Vec<(f64, usize, usize)>>::new();
    for (index, Route { upper, lower, places }) in layout.routes.iter().enumerate() {
        let (first, last) = (places[0].0, places[places.len() - 1].0);
        edges.entry((*upper, true)).or_default().push((first.center().x, index, 0));
        edges.entry((*lower, last.min.y > layout.cards[*lower].min.y)).or_default().push((last.center().x, index, 1));
    }
    let mut anchors = vec![[Point::default(); 2]; layout.routes.len()];
    for ((card, is_bottom), mut ends) in edges {
        ends.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (nth, (_, route, end)) in ends.iter().enumerate() {
            anchors[*route][*end] = layout.cards[card]
                .point(xy((nth + 1) as f64 / (ends.len() + 1) as f64, f64::from(u8::from(is_bottom))));
        }
    }
    anchors
}

fn arrow(link: &Link, route: &Route, [start, end]: [Point; 2], layout: &Layout) -> String {
    let (first, row) = route.places[0];
    let mut data = format!("M{:.1} {:.1}V{:.1}", start.x, start.y, layout.rows[row - 1].1);
    let comes_from_below = end.y > layout.cards[route.lower].min.y;
    if comes_from_below {
        let (x, y) = (first.center().x, first.center().y);
        data += &format!(
            "Q{:.1} {y:.1} {x:.1} {y:.1}Q{1:.1} {y:.1} {1:.1} {2:.1}V{3:.1}",
            start.x,
            end.x,
            layout.rows[row - 1].1,
            end.y
        );
    } else {
        let mut pen = xy(start.x, layout.rows[row - 1].1);
        let stops = route
            .places
            .iter()
            .map(|(place, row)| (place.center().x, layout.rows[*row]))
            .chain([(end.x, (end.y - 8.0, end.y))]);
        for (x, (top, bottom)) in stops {
            let middle = (pen.y + top) / 2.0;
            data += &format!("C{:.1} {middle:.1} {x:.1} {middle:.1} {x:.1} {top:.1}V{bottom:.1}", pen.x);
            pen = xy(x, bottom);
        }
    }
    let (tip, tail) = if link.to != route.lower {
        (start, 9.0)
    } else if comes_from_below {
        (end, 9.0)
    } else {
        (end, -9.0)
    };
    path(&data, link.stroke)
        + &format!("<path d=\"M{:.1} {:.1}l-4.5 {tail}h9z\" fill=\"{}\"/>\n", tip.x, tip.y, link.stroke.style().0)
}

/// By file: each thumbnail's number, and its PNG in base 64.
type Thumbnails = HashMap<std::sync::Arc<std::path::Path>, Option<(usize, String)>>;

fn draw_card(card: &Card, words: &Words, place: Rect, thumbnails: &mut Thumbnails) -> String {
    let colour = format!("#{:06x}", card.colour);
    let mut svg = rect(place, &format!("rx=\"9\" fill=\"#fff\" stroke=\"{colour}\" stroke-width=\"2\""));
    let mut pen = place.min + xy(12.0, 8.0);
    svg += &rect(
        Rect::at(place.min, xy(place.size().x, size_of(&words.heading).y + size_of(&words.kind).y + 12.0)),
        &format!("rx=\"9\" fill=\"{colour}\" fill-opacity=\"0.2\""),
    );
    for (rows, style, below) in [
        (&words.heading, "font-size=\"14\" font-weight=\"bold\"", 0.0),
        (&words.kind, "font-size=\"11\" fill=\"#475569\"", 8.0),
        (&words.text, "", 4.0),
    ] {
        svg += &(text(rows, pen, style) + "\n");
        pen.y += size_of(rows).y + below;
    }
    for (index, (name, art)) in card.faces.iter().take(MOST_FACES).enumerate() {
        let face = Rect::at(pen + xy(12.0 + index as f64 * (FACE + 24.0), 0.0), xy(FACE, FACE));
        svg += &rect(face, "rx=\"8\" fill=\"#e2e8f0\"");
        svg += &match art.as_ref().and_then(|art| thumbnail(art, thumbnails)) {
            Some(id) => format!("<use href=\"#face{id}\" x=\"{:.1}\" y=\"{:.1}\"/>\n", face.min.x, face.min.y),
            None => text(
                &[name.chars().take(1).collect()],
                face.center() - xy(0.0, 6.0),
                "text-anchor=\"middle\" font-size=\"20\" fill=\"#64748b\"",
            ),
        };
        svg += &(text(
            &[name.chars().take(12).collect()],
            face.point(xy(0.5, 1.0)),
            "text-anchor=\"middle\" font-size=\"10\"",
        ) + "\n");
    }
    svg
}

fn thumbnail(art: &Asset, thumbnails: &mut Thumbnails) -> Option<usize> {
    let (file, number) = (art.file.as_ref()?, thumbnails.len());
    let make = || {
        // A portrait has its face at the top.
        let picture = media::decode_picture(file).ok()?.into_rgba8();
        let side = picture.width().min(picture.height());
        let top = image::imageops::crop_imm(&picture, (picture.width() - side) / 2, 0, side, side).to_image();
        Some((number, base64(&crate::export::png(&image::imageops::thumbnail(&top, 88, 88), [88, 88]).ok()?)))
    };
    thumbnails.entry(file.clone()).or_insert_with(make).as_ref().map(|(number, _)| *number)
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let quartet = |three: &[u8]| {
        let (bits, length) = (
            (0..3).fold(0, |bits, at| bits << 8 | usize::from(three.get(at).copied().unwrap_or_default())),
            three.len(),
        );
        (0..4).map(move |at| if at <= length { char::from(DIGITS[bits >> (18 - 6 * at) & 63]) } else { '=' })
    };
    bytes.chunks(3).flat_map(quartet).collect()
}
