//! Lines on a stage: each in a bubble that points at its speaker, so that several can be said at once.

use super::Canvas;
use super::stage::Head;
use super::subtitles::{self, Paging};
use crate::model::{Point, Rect, xy};
use crate::playback::SpokenLine;

const MOST_ROWS: usize = 4;

/// A narrator, or a line too long for a bubble, gets the subtitle box.
pub(super) fn draw(canvas: &mut Canvas, lines: &[SpokenLine], heads: &[Head], paging: Paging) {
    let mut taken = Vec::new();
    let mut box_is_free = true;
    for line in lines {
        let head = heads.iter().find(|head| Some(head.actor) == line.actor).map(|head| head.top);
        if box_is_free && (head.is_none() || is_too_long(canvas, line)) {
            subtitles::draw(canvas, line, paging);
            box_is_free = false;
        } else {
            let place = draw_bubble(canvas, line, head, &taken);
            taken.push(place);
        }
    }
}

fn em(canvas: &Canvas) -> f64 {
    canvas.metrics.em * 0.8
}

fn widest(canvas: &Canvas) -> f64 {
    (canvas.area.size().x * 0.8).min(em(canvas) * 19.0)
}

fn is_too_long(canvas: &mut Canvas, line: &SpokenLine) -> bool {
    canvas.typeset(&line.text.styled, em(canvas), widest(canvas)).rows.len() > MOST_ROWS
}

/// Gives the bubble's place.
fn draw_bubble(canvas: &mut Canvas, line: &SpokenLine, head: Option<Point>, taken: &[Rect]) -> Rect {
    let theme = canvas.theme;
    let em = em(canvas);
    let name = canvas.typeset(&*line.speaker, em * 0.72, widest(canvas));
    let text = canvas.typeset_line(line, em, widest(canvas));
    let padding = xy(0.9, 0.4) * em;
    let size = xy(name.size().x.max(text.size().x), name.size().y + text.size().y) + padding * 2.0;

    let room = canvas.area.grown(-0.4 * em);
    let anchor = head.unwrap_or(room.point(xy(0.5, 0.0))) - xy(0.0, 0.7 * em);
    let wished = Rect::standing_on(anchor, size).kept_inside(room);
    let place = nearest_free_place(wished, taken, room, 0.3 * em).snapped();

    if let Some(head) = head.filter(|head| head.y > place.max.y) {
        let root = xy(head.x.min(place.max.x - em).max(place.min.x + em), place.max.y + 0.06 * em);
        canvas.stroke(root, head, 0.12 * em, theme.speaker_colour);
    }
    canvas.panel(place, theme.box_colour);
    canvas.text(&name, place.min + padding, theme.speaker_colour);
    canvas.text(&text, place.min + (padding + xy(0.0, name.size().y)), theme.text_colour);
    if line.waits() && text.hidden_from.is_none() {
        canvas.chevron(place.max - xy(0.5, 0.45) * em, xy(0.0, 0.1 * em), theme.speaker_colour);
    }
    place
}

/// The wished place, or else one beside or above whatever is in the way.
fn nearest_free_place(wished: Rect, taken: &[Rect], room: Rect, gap: f64) -> Rect {
    let around = |other: &Rect| {
        let before = other.min - wished.max - gap;
        let after = other.max - wished.min + gap;
        let shifts = [xy(before.x, 0.0), xy(after.x, 0.0), xy(0.0, before.y), xy(0.0, after.y)];
        shifts.map(|shift| wished.moved(shift).kept_inside(room))
    };
    let is_free = |place: &Rect| taken.iter().all(|other| other.overlap(*place).is_none());
    // A way down counts for much more, since it covers the speaker.
    let distance = |place: &Rect| {
        let vertical_weight = if place.min.y > wished.min.y { 10.0 } else { 1.0 };
        ((place.min - wished.min) * xy(1.0, vertical_weight)).length()
    };

    let candidates = [wished].into_iter().chain(taken.iter().flat_map(around));
    candidates.filter(is_free).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(wished)
}
