//! A scene's picture: the stage, fitted whole, and its actors from the back to the front.

use super::canvas::Sprite;
use super::{Canvas, PictureItem, stand_ins};
use crate::model::{Actor, Animation, Cast, Colour, Millis, Point, Rect, Scene, UvRect, named, xy};
use crate::playback::{Figure, PlayingAnimation, SceneView};

/// The point that an actor's speech bubble points at.
pub(super) struct Head {
    /// An index in the cast.
    pub actor: usize,
    pub top: Point,
}

/// Where the stage is on the screen.
#[derive(Clone, Copy)]
struct Projection {
    place: Rect,
    /// Screen pixels to a stage pixel.
    zoom: f64,
}

impl Projection {
    fn of(canvas: &Canvas, cast: &Cast) -> Self {
        Self { place: canvas.area.fitting(cast.stage), zoom: cast.stage.scale_to_fit(canvas.area.size()) }
    }
}

/// A stage with no background of its own gets a floor to stand on, if it `has_nothing_behind` it.
pub(super) fn draw(canvas: &mut Canvas, view: &SceneView, has_nothing_behind: bool) -> Vec<Head> {
    let cast = &view.scene.cast;
    let stage = Projection::of(canvas, cast);
    if cast.background.is_some() || has_nothing_behind {
        draw_background(canvas, cast, stage);
    }

    let mut figures: Vec<_> = view.figures.iter().collect();
    figures.sort_by(|one, other| one.position(view.time).y.total_cmp(&other.position(view.time).y));
    let mut heads = Vec::new();
    for figure in &figures {
        let top = draw_figure(canvas, &cast.actors()[figure.actor], figure, stage, view.time);
        heads.push(Head { actor: figure.actor, top });
    }

    prepare(canvas, cast, view.figures.iter().map(|figure| figure.actor));

    // Marks come after all the figures, so that none is hidden.
    for (figure, head) in figures.iter().zip(&mut heads) {
        head.top = draw_marks(canvas, cast, figure, head.top, stage.zoom);
    }
    heads
}

fn background(canvas: &Canvas, cast: &Cast, stage: Projection) -> Option<PictureItem> {
    canvas.backdrop(cast.background.as_ref()?.file.as_ref()?, stage.place.snapped(), Colour::WHITE)
}

fn draw_background(canvas: &mut Canvas, cast: &Cast, stage: Projection) {
    canvas.fill(canvas.area, Colour::BLACK);
    match background(canvas, cast, stage) {
        Some(picture) => canvas.picture(picture),
        None => {
            let name = cast.background.as_ref().map_or("", |art| &art.written);
            stand_ins::floor(canvas, stage.place, name, stage.zoom);
        }
    }
}

/// Prepares the art of a scene that may start soon.
pub(super) fn prepare_opening(canvas: &mut Canvas, scene: &Scene) {
    prepare(canvas, &scene.cast, scene.places.iter().map(|place| place.actor));
}

/// Any of the actors' art may be needed at any moment.
fn prepare(canvas: &mut Canvas, cast: &Cast, actors: impl Iterator<Item = usize>) {
    let stage = Projection::of(canvas, cast);
    canvas.prepare(background(canvas, cast, stage).map(|picture| picture.key));

    let mut sprites = Vec::new();
    for actor in actors.map(|actor| &cast.actors()[actor]) {
        let zoom = stage.zoom * actor.scale;
        sprites.extend(actor.image.as_ref().and_then(|art| canvas.sprite(art, zoom)));
        sprites.extend(actor.animations.iter().filter_map(|(_, animation)| canvas.sheet(animation, zoom)));
    }
    sprites.extend(cast.icons.iter().filter_map(|(_, icon)| canvas.sprite(icon, stage.zoom)));

    for sprite in sprites {
        canvas.prepare(Some(sprite.key));
    }
}

/// Gives the top of the figure's head.
fn draw_figure(canvas: &mut Canvas, actor: &Actor, figure: &Figure, stage: Projection, time: Millis) -> Point {
    let feet = stage.place.min + figure.position(time) * stage.zoom;
    let facing = figure.facing(time);
    let zoom = stage.zoom * actor.scale;
    if figure.is_moving(time) {
        canvas.changes_in(Millis::ZERO);
    }

    let Some((Sprite { key, size }, bounds)) = figure_art(canvas, actor, figure, zoom, time) else {
        return stand_ins::figure(canvas, figure.actor, &actor.name, feet, facing, zoom);
    };
    let place = Rect::standing_on(feet, size * bounds.0.size());
    canvas.picture(PictureItem {
        part: bounds.facing(facing),
        bounds,
        ..PictureItem::whole(key, place, Colour::WHITE)
    });
    place.point(xy(0.5, 0.0))
}

/// The sheet of the first animation that has art, or else the actor's own picture; and the part of it to show.
fn figure_art(
    canvas: &mut Canvas,
    actor: &Actor,
    figure: &Figure,
    zoom: f64,
    time: Millis,
) -> Option<(Sprite, UvRect)> {
    for playing in figure.animations(time) {
        if let Some(animation) = named(&actor.animations, &playing.name)
            && let Some(sheet) = canvas.sheet(animation, zoom)
        {
            return Some((sheet, sheet_part(canvas, animation, &playing, time)));
        }
    }
    Some((canvas.sprite(actor.image.as_ref()?, zoom)?, UvRect::WHOLE))
}

/// The part of its sheet that an animation shows.
fn sheet_part(canvas: &mut Canvas, animation: &Animation, playing: &PlayingAnimation, time: Millis) -> UvRect {
    let count = f64::from(animation.frames);
    let passed = ((time - playing.since) / animation.frame_length + 1e-9).floor().max(0.0);
    let has_stopped = playing.holds && passed >= count - 1.0;
    if count > 1.0 && !has_stopped {
        canvas.changes_in(playing.since + animation.frame_length * (passed + 1.0) - time);
    }

    let index = if has_stopped { count - 1.0 } else { passed % count };
    UvRect(Rect::at(xy(index / count, 0.0), xy(1.0 / count, 1.0)))
}

/// Draws over a head the name of an animation that has no art, and the icon. Gives the point above them.
fn draw_marks(canvas: &mut Canvas, cast: &Cast, figure: &Figure, mut top: Point, zoom: f64) -> Point {
    if let Some(gesture) = figure.requested_animation() {
        let animation = named(&cast.actors()[figure.actor].animations, &gesture.name);
        if animation.is_none_or(|animation| animation.sheet.file.is_none()) {
            top = draw_named_mark(canvas, &gesture.name, top, zoom);
        }
    }

    let Some(icon) = &figure.icon else { return top };
    match named(&cast.icons, icon).and_then(|art| canvas.sprite(art, zoom)) {
        Some(Sprite { key, size }) => {
            canvas.picture(PictureItem::whole(key, Rect::standing_on(top, size), Colour::WHITE));
            top - xy(0.0, size.y)
        }
        None => draw_named_mark(canvas, icon, top, zoom),
    }
}

/// Gives the point above the mark.
fn draw_named_mark(canvas: &mut Canvas, name: &str, below: Point, zoom: f64) -> Point {
    stand_ins::tag(canvas, name, below - xy(0.0, 16.0 * zoom), 15.0 * zoom, 1.0);
    below - xy(0.0, 28.0 * zoom)
}
