//! A scene's picture: the stage as its camera sees it, and its actors from the back to the front.

use super::canvas::Sprite;
use super::stage_projection::{Projection, frame_size};
use super::{Canvas, PictureItem, stand_ins};
use crate::model::{Actor, Animation, Cast, Colour, Millis, Point, Rect, Scene, Size, UvRect, named, xy};
use crate::playback::{Figure, PlayingAnimation, SceneView};
use crate::source::{Asset, Sorting};

/// The size of the letters of a mark that has no art, in stage pixels.
const MARK_TEXT_SIZE: f64 = 15.0;

/// An icon, or the name of an icon or an animation that has no art, and its place over a head.
pub(super) struct Mark<'a> {
    pub place: Rect,
    name: &'a str,
    art: Option<&'a Asset>,
}

/// Draws on a stage, which is seen through one projection and has its art decoded for another.
struct StagePainter<'a> {
    cast: &'a Cast,
    stage: Projection,
    decoded: Projection,
    time: Millis,
    /// The part of the screen that names are kept in. It moves with the camera, which leaves them behind.
    room: Rect,
}

/// A stage with no background of its own gets a floor to stand on, if it `has_nothing_behind` it.
pub(super) fn draw(canvas: &mut Canvas, view: &SceneView, has_nothing_behind: bool) {
    let SceneView { scene, time, ref present, .. } = *view;
    let cast = &scene.cast;
    let stage = Projection::of(canvas, cast, present, time);
    let room = canvas.area.union(stage.place);
    let painter = StagePainter { cast, stage, decoded: stage.for_decoding(canvas, cast), time, room };
    if !present.camera.still_from().is_due(time) {
        canvas.changes_in(Millis::ZERO);
    }

    let has_background = cast.background.is_some() || has_nothing_behind;
    if has_background {
        painter.draw_background(canvas);
    }

    let mut figures: Vec<_> = present.figures.iter().collect();
    figures.order_by_number(|figure| figure.position(time).y);
    for figure in &figures {
        painter.draw_figure(canvas, figure);
    }
    // Marks come after all the figures, so that none is hidden.
    for figure in &figures {
        painter.draw_marks(canvas, figure);
    }

    if has_background && stage.is_zoomed() {
        canvas.bars(canvas.screen, stage.window.snapped());
    }
    prepare(canvas, scene);
}

fn background(canvas: &Canvas, cast: &Cast, stage: Projection) -> Option<PictureItem> {
    canvas.backdrop(cast.background.as_ref()?.file.as_ref()?, stage.place.snapped(), Colour::WHITE)
}

/// Prepares the art of a scene, any of which may be needed at any moment.
pub(super) fn prepare(canvas: &mut Canvas, scene: &Scene) {
    let cast = &scene.cast;
    let mut sprites = Vec::new();
    for stage in Projection::all_for_decoding(canvas, scene) {
        canvas.prepare(background(canvas, cast, stage).map(|picture| picture.key));

        for actor in scene.places.iter().map(|place| &cast.actors()[place.actor]) {
            let zoom = stage.zoom * actor.scale;
            sprites.extend(actor.image.as_ref().and_then(|art| canvas.sprite(art, zoom)));
            sprites.extend(actor.animations.iter().filter_map(|(_, animation)| canvas.sheet(animation, zoom)));
        }
        sprites.extend(cast.icons.iter().filter_map(|(_, icon)| canvas.sprite(icon, stage.zoom)));
    }

    for sprite in sprites {
        canvas.prepare(Some(sprite.key));
    }
}

impl StagePainter<'_> {
    fn draw_background(&self, canvas: &mut Canvas) {
        canvas.fill(canvas.area, Colour::BLACK);
        match background(canvas, self.cast, self.decoded) {
            // On whole pixels, it would tremble as the camera moves.
            Some(picture) if self.stage.is_zoomed() => {
                canvas.picture(PictureItem { place: self.stage.place, ..picture })
            }
            Some(picture) => canvas.picture(picture),
            None => {
                let name = self.cast.background.as_ref().map_or("", |art| &art.written);
                stand_ins::floor(canvas, self.stage.place, name, self.stage.zoom);
            }
        }
    }

    fn draw_figure(&self, canvas: &mut Canvas, figure: &Figure) {
        let actor = &self.cast.actors()[figure.actor];
        let feet = self.stage.on_screen(figure.position(self.time));
        let facing = figure.facing(self.time);
        if figure.is_moving(self.time) {
            canvas.changes_in(Millis::ZERO);
        }

        let art = figure_art(canvas, actor, figure, self.decoded.zoom * actor.scale, self.time);
        let Some((Sprite { key, size }, bounds)) = art else {
            let zoom = self.stage.zoom * actor.scale;
            return stand_ins::figure(canvas, figure.actor, actor.shown_name(), feet, facing, zoom, self.room);
        };
        let place = Rect::standing_on(feet, size * bounds.0.size() * (self.stage.zoom / self.decoded.zoom));
        canvas.picture(PictureItem {
            part: bounds.facing(facing),
            bounds,
            ..PictureItem::whole(key, place, Colour::WHITE)
        });
    }

    fn draw_marks(&self, canvas: &mut Canvas, figure: &Figure) {
        let zoom = self.stage.zoom;
        let height = figure_size(canvas, &self.cast.actors()[figure.actor], figure, self.time).y;
        let top = self.stage.on_screen(figure.position(self.time) - xy(0.0, height));

        for Mark { place, name, art } in marks(canvas, self.cast, figure, top, zoom) {
            match art.and_then(|art| canvas.sprite(art, self.decoded.zoom)) {
                Some(sprite) => canvas.picture(PictureItem::whole(sprite.key, place, Colour::WHITE)),
                None => stand_ins::tag_at(canvas, name, place.kept_inside(self.room), MARK_TEXT_SIZE * zoom, 1.0),
            }
        }
    }
}

/// The first of the animations that suit this moment that has art.
fn shown_animation<'a>(
    canvas: &Canvas,
    actor: &'a Actor,
    figure: &Figure,
    time: Millis,
) -> Option<(&'a Animation, PlayingAnimation)> {
    let mut known =
        figure.animations(time).filter_map(|playing| Some((named(&actor.animations, &playing.name)?, playing)));
    known.find(|(animation, _)| frame_size(canvas, animation).is_some())
}

/// The sheet of the shown animation, or else the actor's own picture; and the part of it to show.
fn figure_art(
    canvas: &mut Canvas,
    actor: &Actor,
    figure: &Figure,
    zoom: f64,
    time: Millis,
) -> Option<(Sprite, UvRect)> {
    match shown_animation(canvas, actor, figure, time) {
        Some((animation, playing)) => {
            Some((canvas.sheet(animation, zoom)?, sheet_part(canvas, animation, &playing, time)))
        }
        None => Some((canvas.sprite(actor.image.as_ref()?, zoom)?, UvRect::WHOLE)),
    }
}

/// The size of what a figure is drawn as, in stage pixels.
pub(super) fn figure_size(canvas: &Canvas, actor: &Actor, figure: &Figure, time: Millis) -> Size {
    let size = match shown_animation(canvas, actor, figure, time) {
        Some((animation, _)) => frame_size(canvas, animation),
        None => actor.image.as_ref().and_then(|art| canvas.pictures.size(art.file.as_ref()?)),
    };
    size.unwrap_or(stand_ins::FIGURE_SIZE) * actor.scale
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

/// What is over a head, from its `top` upwards: the name of an animation that has no art, and the icon.
pub(super) fn marks<'a>(
    canvas: &mut Canvas,
    cast: &'a Cast,
    figure: &'a Figure,
    mut top: Point,
    zoom: f64,
) -> Vec<Mark<'a>> {
    let mut marks = Vec::new();
    if let Some(gesture) = figure.requested_animation() {
        let animation = named(&cast.actors()[figure.actor].animations, &gesture.name);
        if animation.is_none_or(|animation| animation.sheet.file.is_none()) {
            marks.push(named_mark(canvas, &gesture.name, top, zoom));
            top.y -= 28.0 * zoom;
        }
    }

    if let Some(name) = &figure.icon {
        let art = named(&cast.icons, name);
        marks.push(match art.and_then(|art| canvas.sprite(art, zoom)) {
            Some(sprite) => Mark { place: Rect::standing_on(top, sprite.size), name, art },
            None => named_mark(canvas, name, top, zoom),
        });
    }
    marks
}

fn named_mark<'a>(canvas: &mut Canvas, name: &'a str, below: Point, zoom: f64) -> Mark<'a> {
    let place = stand_ins::tag_place(canvas, name, below - xy(0.0, 16.0 * zoom), MARK_TEXT_SIZE * zoom);
    Mark { place, name, art: None }
}
