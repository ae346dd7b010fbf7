//! Lines on a stage: each in a bubble that points at its speaker, so that several can be said at once.

use super::{Canvas, Ui, subtitles};
use crate::model::{Align, Point, Rect, xy};
use crate::playback::SpokenLine;

const MOST_ROWS: usize = 4;

/// `heads` has the point above each actor. A narrator, or a line too long for a bubble, gets the subtitle box.
pub(super) fn draw(canvas: &mut Canvas, lines: &[SpokenLine], heads: &[(usize, Point)], ui: &Ui) {
    let (em, mut taken, mut box_is_free) = (canvas.metrics.em * 0.8, Vec::new(), true);
    for line in lines {
        let head = heads.iter().find(|(actor, _)| Some(*actor) == line.actor).map(|(_, head)| *head);
        let width = (canvas.frame.size().x * 0.8).min(em * 19.0);
        if box_is_free && (head.is_none() || canvas.typesetter.typeset(&line.text, em, width).rows.len() > MOST_ROWS) {
            subtitles::draw(canvas, line, ui);
            box_is_free = false;
        } else {
            let place = bubble(canvas, line, head, em, width, &taken);
            taken.push(place);
        }
    }
}

fn bubble(canvas: &mut Canvas, line: &SpokenLine, head: Option<Point>, em: f64, width: f64, taken: &[Rect]) -> Rect {
    let (theme, room) = (canvas.theme, canvas.frame.grown(-0.4 * em));
    let (name, text, padding) = (
        canvas.typesetter.typeset(&line.speaker, em * 0.72, width),
        canvas.typesetter.typeset(&line.text, em, width),
        xy(0.9, 0.4) * em,
    );
    let size = xy(name.size().x.max(text.size().x), name.size().y + text.size().y) + padding * 2.0;
    let wished =
        Rect::standing_on(head.unwrap_or(room.point(xy(0.5, 0.0))) - xy(0.0, 0.7 * em), size).kept_inside(room);
    // Beside or above whatever is in the way, whichever is nearest.
    let around = |other: &Rect| {
        let (before, after) = (other.min - wished.max - 0.3 * em, other.max - wished.min + 0.3 * em);
        [xy(before.x, 0.0), xy(after.x, 0.0), xy(0.0, before.y), xy(0.0, after.y)]
            .map(|shift| wished.moved(shift).kept_inside(room))
    };
    let free = [wished]
        .into_iter()
        .chain(taken.iter().flat_map(around))
        .filter(|place| taken.iter().all(|other| other.overlap(*place).is_none()));
    let strain = |place: &Rect| {
        ((place.min - wished.min) * xy(1.0, if place.min.y > wished.min.y { 10.0 } else { 1.0 })).length()
    };
    let place = free.min_by(|one, other| strain(one).total_cmp(&strain(other))).unwrap_or(wished).snapped();
    if let Some(head) = head.filter(|head| head.y > place.max.y) {
        let root = xy(head.x.min(place.max.x - em).max(place.min.x + em), place.max.y + 0.06 * em);
        canvas.stroke(root, head, 0.12 * em, theme.speaker_colour);
    }
    canvas.panel(place, theme.box_colour);
    canvas.rows(&name, &name.rows, place.moved(padding), Align::Left, theme.speaker_colour);
    canvas.rows(&text, &text.rows, place.moved(padding + xy(0.0, name.size().y)), Align::Left, theme.text_colour);
    if line.waits() {
        canvas.chevron(place.max - xy(0.5, 0.45) * em, xy(0.0, 0.1 * em), theme.speaker_colour);
    }
    place
}
