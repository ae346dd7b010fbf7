//! A scene's picture: the stage, fitted whole, and its actors from the back to the front.

use super::{Canvas, PictureItem, stand_ins};
use crate::model::{Actor, Cast, Colour, Millis, Point, Rect, UvRect, named, xy};
use crate::playback::{Figure, PlayingAnimation, SceneView};

/// From stage pixels to the screen's.
#[derive(Clone, Copy)]
struct Projection {
    place: Rect,
    zoom: f64,
}

fn projection(canvas: &Canvas, cast: &Cast) -> Projection {
    Projection { place: canvas.frame.fitting(cast.stage), zoom: cast.stage.scale_to_fit(canvas.frame.size()) }
}

/// Gives the point above each actor's head. Without a background, a stage that is `bare` gets a floor to stand on.
pub(super) fn draw(canvas: &mut Canvas, view: &SceneView, bare: bool) -> Vec<(usize, Point)> {
    let (cast, stage) = (&view.scene.cast, projection(canvas, &view.scene.cast));
    if cast.background.is_some() || bare {
        canvas.fill(canvas.frame, Colour::BLACK);
        let art = cast.background.as_ref();
        if art.and_then(|art| canvas.backdrop(art.file.as_ref()?, stage.place.snapped(), Colour::WHITE)).is_none() {
            stand_ins::floor(canvas, stage.place, art.map_or("", |art| &art.written), stage.zoom);
        }
    }
    let mut figures: Vec<_> = view.figures.iter().collect();
    figures.sort_by(|one, other| one.position(view.time).y.total_cmp(&other.position(view.time).y));
    let heads: Vec<_> = figures
        .iter()
        .map(|figure| draw_figure(canvas, &cast.actors()[figure.actor], figure, stage, view.time))
        .collect();
    prepare(canvas, cast, view.figures.iter().map(|figure| figure.actor));
    // Icons come after all the figures, so that none is hidden.
    figures
        .iter()
        .zip(heads)
        .map(|(figure, head)| (figure.actor, marks(canvas, cast, figure, head, stage.zoom)))
        .collect()
}

/// Any of its actors' art may be needed at any moment.
pub(super) fn prepare(canvas: &mut Canvas, cast: &Cast, actors: impl Iterator<Item = usize>) {
    let stage = projection(canvas, cast);
    let background =
        cast.background.as_ref().and_then(|art| canvas.backdrop_key(art.file.as_ref()?, stage.place.snapped()));
    canvas.out.upcoming.extend(background);
    let of_actors = actors.map(|actor| &cast.actors()[actor]).flat_map(|actor| {
        actor
            .image
            .iter()
            .chain(actor.animations.iter().map(|(_, animation)| &animation.sheet))
            .map(|art| (art, actor.scale))
    });
    for (art, scale) in of_actors.chain(cast.icons.iter().map(|(_, art)| (art, 1.0))) {
        let key = canvas.sprite(art, stage.zoom * scale).map(|(key, _)| key);
        canvas.out.upcoming.extend(key);
    }
}

/// Gives the top of its head.
fn draw_figure(canvas: &mut Canvas, actor: &Actor, figure: &Figure, stage: Projection, time: Millis) -> Point {
    let (feet, facing, zoom) =
        (stage.place.min + figure.position(time) * stage.zoom, figure.facing(time), stage.zoom * actor.scale);
    if figure.is_moving(time) {
        canvas.changes_in(Millis::ZERO);
    }
    let animated = figure.animations(time).find_map(|showing| {
        let sheet = canvas.sprite(&named(&actor.animations, &showing.name)?.sheet, zoom)?;
        Some((sheet, frame(canvas, actor, &showing, time)?))
    });
    let Some(((key, size), bounds)) =
        animated.or_else(|| Some((canvas.sprite(actor.image.as_ref()?, zoom)?, UvRect::WHOLE)))
    else {
        return stand_ins::figure(canvas, figure.actor, &actor.name, feet, facing, zoom);
    };
    let place = Rect::standing_on(feet, size * bounds.0.size());
    canvas.picture(PictureItem { key, place, part: bounds.facing(facing), bounds, tint: Colour::WHITE });
    place.point(xy(0.5, 0.0))
}

/// The part of its sheet that an animation shows.
fn frame(canvas: &mut Canvas, actor: &Actor, showing: &PlayingAnimation, time: Millis) -> Option<UvRect> {
    let animation = named(&actor.animations, &showing.name)?;
    let (passed, frames) =
        (((time - showing.since) / animation.a_frame + 1e-9).floor().max(0.0), f64::from(animation.frames));
    if frames > 1.0 && !(showing.holds && passed >= frames - 1.0) {
        canvas.changes_in(showing.since + animation.a_frame * (passed + 1.0) - time);
    }
    let index = if showing.holds { passed.min(frames - 1.0) } else { passed % frames };
    Some(UvRect(Rect::at(xy(index / frames, 0.0), xy(1.0 / frames, 1.0))))
}

/// Over a head: the name of an animation that has no art, and the icon. Gives the point above them.
fn marks(canvas: &mut Canvas, cast: &Cast, figure: &Figure, mut top: Point, zoom: f64) -> Point {
    let has_art = |showing: &&PlayingAnimation| {
        named(&cast.actors()[figure.actor].animations, &showing.name)
            .is_some_and(|animation| animation.sheet.file.is_some())
    };
    let icon =
        figure.icon.as_ref().map(|name| (name, named(&cast.icons, name).and_then(|art| canvas.sprite(art, zoom))));
    for (name, art) in figure
        .gesture()
        .filter(|showing| !has_art(showing))
        .map(|showing| (&showing.name, None))
        .into_iter()
        .chain(icon)
    {
        let height = art.as_ref().map_or(28.0 * zoom, |(_, size)| size.y);
        match art {
            Some((key, size)) => canvas.picture(PictureItem {
                key,
                place: Rect::standing_on(top, size),
                part: UvRect::WHOLE,
                bounds: UvRect::WHOLE,
                tint: Colour::WHITE,
            }),
            None => stand_ins::tag(canvas, name, top - xy(0.0, 16.0 * zoom), 15.0 * zoom, 1.0),
        }
        top.y -= height;
    }
    top
}
