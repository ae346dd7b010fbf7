//! Lines on a stage: each in a bubble that points at its speaker, so that several can be said at once.

use super::bubble_layout::{BubbleLayout, SeenStage};
use super::bubble_spots::BubbleBox;
use super::fitting::Paging;
use super::mirror::Mirror;
use super::{Canvas, bubble_tail, subtitles};
use crate::model::{Cast, Easing, InterfacePart, Millis, Rect, Size, xy};
use crate::playback::{SceneView, SpokenLine, StageState};
use crate::text::Block;

const MOST_ROWS: usize = 4;
/// The room round a bubble's words, in ems.
const PADDING: Size = xy(0.9, 0.4);

/// A narrator, or a line too long for a bubble, gets the subtitle box. `lines` are the scene's, if there is one.
pub(super) fn draw(canvas: &mut Canvas, lines: &[SpokenLine], scene: Option<&SceneView>, paging: Paging) {
    let em = em(canvas);
    let mut room = canvas.area.grown(-0.4 * em);
    let ShownLines { boxed, bubbled } = ShownLines::among(canvas, lines);
    if let Some(line) = boxed {
        let box_top = subtitles::draw(canvas, line, paging);
        room.max.y = room.max.y.min(box_top - 0.3 * em);
    }

    let Some(scene) = scene.filter(|_| !bubbled.is_empty()) else { return };
    let stage = SeenStage::new(canvas, &scene.scene.cast, &scene.present, scene.time);
    let places = places(canvas, scene, &stage, room);

    for (line, place) in bubbled.iter().zip(&places) {
        bubble_tail::draw(canvas, &stage, line, *place, &places, em);
    }
    for (line, place) in bubbled.iter().zip(places) {
        draw_bubble(canvas, line, place);
    }
}

/// The lines that the settings leave on screen, by where they go.
struct ShownLines<'a> {
    boxed: Option<&'a SpokenLine>,
    bubbled: Vec<&'a SpokenLine>,
}

impl<'a> ShownLines<'a> {
    fn among(canvas: &mut Canvas, lines: &'a [SpokenLine]) -> Self {
        let settings = &canvas.look.settings;
        let is_shown =
            |line: &&SpokenLine| settings.shows(InterfacePart::Text) && (settings.shows_subtitles || line.waits());
        let mut bubbled: Vec<_> = lines.iter().filter(is_shown).collect();

        let boxed = bubbled.iter().position(|line| line.actor.is_none() || is_too_long(canvas, line));
        Self { boxed: boxed.map(|index| bubbled.remove(index)), bubbled }
    }
}

/// A step of the scene may give a bubble another spot. It then glides there from those that it had before.
fn places(canvas: &mut Canvas, scene: &SceneView, stage: &SeenStage, room: Rect) -> Vec<Rect> {
    let cast = &scene.scene.cast;
    let present = lay_out(canvas, cast, &scene.present, room);
    let is_settled = (scene.present.since + StageState::REMEMBERED_FOR).is_due(scene.time);
    let earlier_states = if is_settled { &[] } else { scene.earlier };
    let earlier: Vec<_> = earlier_states.iter().map(|state| lay_out(canvas, cast, state, room)).collect();

    let mut places = Vec::new();
    for bubble in &present.bubbles {
        let same_in = |layout| Some((layout, BubbleLayout::bubble_of(layout, bubble.line)?));
        let goal = stage.place(canvas, bubble);

        let mut place: Option<Rect> = None;
        for (layout, then) in earlier.iter().filter_map(same_in).chain([(&present, bubble)]) {
            let next = stage.place(canvas, then);
            let progress = (scene.time - layout.state.since).share_of(StageState::REMEMBERED_FOR);
            place = Some(place.map_or(next, |place| place.towards(next, Easing::GLIDE.apply(progress))));
            if next != goal {
                canvas.changes_in(Millis::ZERO);
            }
        }
        places.push(place.unwrap_or(goal).snapped());
    }
    places
}

fn lay_out<'a>(canvas: &mut Canvas, cast: &'a Cast, state: &'a StageState, room: Rect) -> BubbleLayout<'a> {
    let em = em(canvas);
    let mut layout = BubbleLayout::new(cast, state);
    for line in ShownLines::among(canvas, &state.lines).bubbled {
        let size = size_of_words(canvas, line) + padding(canvas) * 2.0;
        layout.add(canvas, line, BubbleBox { size: size.map(f64::round), room, em });
    }
    layout
}

fn em(canvas: &Canvas) -> f64 {
    canvas.metrics.em * 0.8
}

fn padding(canvas: &Canvas) -> Size {
    canvas.clear_of(canvas.theme.art.line.as_ref(), PADDING * em(canvas))
}

fn widest(canvas: &Canvas) -> f64 {
    (canvas.area.size().x * 0.8).min(em(canvas) * 19.0)
}

fn is_too_long(canvas: &mut Canvas, line: &SpokenLine) -> bool {
    canvas.typeset(&line.text.styled, em(canvas), widest(canvas)).rows.len() > MOST_ROWS
}

fn typeset_name(canvas: &mut Canvas, line: &SpokenLine) -> Block {
    canvas.typeset(&*line.speaker, em(canvas) * 0.72, widest(canvas))
}

/// The size of a bubble's name and text, once all is typed.
fn size_of_words(canvas: &mut Canvas, line: &SpokenLine) -> Size {
    let name = typeset_name(canvas, line).size();
    let text = canvas.typeset(&line.text.styled, em(canvas), widest(canvas)).size();
    xy(name.x.max(text.x), name.y + text.y)
}

fn draw_bubble(canvas: &mut Canvas, line: &SpokenLine, place: Rect) {
    let theme = canvas.theme;
    let em = em(canvas);
    let name = typeset_name(canvas, line);
    let text = canvas.typeset_line(line, em, widest(canvas));
    let padding = padding(canvas);

    canvas.plain_box(place, theme.art.line.as_ref(), 1.0);
    let mirror = Mirror::for_text(&text, place);
    canvas.text(&name, mirror.corner(&name, place.min + padding), theme.colour_of(&line.who));
    canvas.text(&text, mirror.corner(&text, place.min + (padding + xy(0.0, name.size().y))), theme.text_colour);
    if line.waits() && text.hidden_from.is_none() {
        canvas.chevron(mirror.point(place.max - xy(0.5, 0.45) * em), xy(0.0, 0.1 * em), theme.speaker_colour);
    }
}
