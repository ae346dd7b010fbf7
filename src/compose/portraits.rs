//! The actors of a flow, who stand in a row along the bottom edge.

use super::canvas::Sprite;
use super::{Canvas, PictureItem, stand_ins};
use crate::model::{Cast, Colour, Easing, Layout, Millis, Point, Rect, Theme, UvRect, named, xy};
use crate::playback::{Changing, Portrait};

/// How long a change of position, expression or light takes.
const CHANGE: Millis = Millis(220.0);

/// Where and how a portrait is drawn in this frame.
#[derive(Clone, Copy)]
struct Appearance {
    feet: Point,
    light: f64,
    opacity: f64,
}

/// Screen pixels to a stage pixel.
fn zoom(canvas: &Canvas, cast: &Cast) -> f64 {
    let screen = canvas.area.size();
    let to_fit = cast.stage.scale_to_fit(screen);

    // On an upright screen the stage is so low that a panel would hide the faces. They keep their size beside it.
    let is_behind_panel = screen.y > screen.x && canvas.theme.layout == Layout::Panel && !canvas.look.no_subtitles;
    let beside_panel = canvas.metrics.unit * Theme::SCREEN_HEIGHT / cast.stage.y;
    if is_behind_panel { to_fit.max(beside_panel) } else { to_fit }
}

pub(super) fn art(canvas: &Canvas, cast: &Cast, actor: usize, expression: &str) -> Option<Sprite> {
    let actor = &cast.actors()[actor];
    canvas.sprite(actor.portrait(expression)?, zoom(canvas, cast) * actor.scale)
}

pub(super) fn draw(canvas: &mut Canvas, cast: &Cast, portrait: &Portrait) {
    let Portrait { actor, position, expression, .. } = portrait;
    let Some(appearance) = appearance(canvas, cast, portrait) else { return };

    // Someone who enters has their expression from the start.
    let changed = if position.before.is_some() { canvas.progress(expression.since, CHANGE) } else { 1.0 };
    if changed < 1.0 && cast.actors()[*actor].portrait(&expression.before).is_some() {
        // One of the two is always opaque, so that nothing shows through.
        let faded = |share: f64| Appearance { opacity: appearance.opacity * share.min(1.0), ..appearance };
        draw_expression(canvas, cast, *actor, &expression.before, faded(2.0 - 2.0 * changed));
        draw_expression(canvas, cast, *actor, &expression.value, faded(2.0 * changed));
    } else {
        draw_expression(canvas, cast, *actor, &expression.value, appearance);
    }
}

/// There is none for someone who is off the stage.
fn appearance(canvas: &mut Canvas, cast: &Cast, Portrait { position, listening, .. }: &Portrait) -> Option<Appearance> {
    let zoom = zoom(canvas, cast);
    let moved = Easing::SOFT.apply(canvas.progress(position.since, CHANGE));
    let middle = canvas.area.point(xy(0.5, 1.0));
    let stage_width = (cast.stage.x * zoom).min(canvas.area.size().x);
    let feet_at = |position: u8| middle + xy(stage_width * (f64::from(position) - 3.0) / 5.0, 0.0);

    let (feet, opacity) = match (position.before, position.value) {
        (Some(from), Some(to)) => (feet_at(from).towards(feet_at(to), moved), 1.0),
        (None, Some(to)) => (feet_at(to) + xy(0.0, 24.0 * zoom * (1.0 - moved)), moved),
        (Some(from), None) if moved < 1.0 => (feet_at(from), 1.0 - moved),
        _ => return None,
    };
    Some(Appearance { feet, light: light(canvas, listening), opacity })
}

fn light(canvas: &mut Canvas, listening: &Changing<bool>) -> f64 {
    let listener_light = 1.0 - canvas.theme.dim;
    let light_when = |is_listening| if is_listening { listener_light } else { 1.0 };
    let from = light_when(listening.before);
    from + (light_when(listening.value) - from) * canvas.progress(listening.since, CHANGE)
}

fn draw_expression(canvas: &mut Canvas, cast: &Cast, index: usize, expression: &str, appearance: Appearance) {
    let Appearance { light, opacity, .. } = appearance;
    let actor = &cast.actors()[index];
    let zoom = zoom(canvas, cast);
    let art = art(canvas, cast, index, expression);
    let width = art.as_ref().map_or(stand_ins::BUST_WIDTH * zoom, |sprite| sprite.size.x);
    let feet = kept_on_screen(appearance.feet, width, canvas.area);
    let expression_lacks_art = match named(&actor.expressions, expression) {
        Some(own_art) => own_art.file.is_none(),
        None => art.is_none() && !expression.is_empty(),
    };

    match art {
        Some(Sprite { key, size }) => {
            let tint = Colour::WHITE.dimmed(light).faded(opacity);
            let picture = PictureItem::whole(key, Rect::standing_on(feet, size), tint);
            canvas.picture(PictureItem { part: UvRect::WHOLE.facing(actor.facing), ..picture });
        }
        None => stand_ins::bust(canvas, index, actor.shown_name(), feet, zoom, light, opacity),
    }
    if expression_lacks_art {
        stand_ins::tag(canvas, expression, feet - xy(0.0, 226.0 * zoom), 15.0 * zoom, 0.85 * opacity);
    }
}

/// Moves a portrait in from the side, as far as it would be cut off there.
///
/// A picture as wide as the screen is a figure on a clear sheet. It stays, or all five positions would be one.
fn kept_on_screen(feet: Point, width: f64, area: Rect) -> Point {
    if width >= area.size().x {
        return feet;
    }
    let x = feet.x.max(area.min.x + width / 2.0).min(area.max.x - width / 2.0);
    xy(x, feet.y)
}
