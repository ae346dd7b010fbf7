//! A flow's picture: the background, portraits, and a picture over them.

use super::wipe::WipedArea;
use super::{Canvas, LayerItem, Mixing, PictureItem, Stencil, layers, portraits, stage, stand_ins};
use crate::media::PictureKey;
use crate::model::{
    Blend, Body, Cast, Colour, Extremes, Library, Millis, Op, Staging, Transform, Transition, TransitionStyle, Wipe,
};
use crate::playback::{Background, Changing, FlowView};
use crate::source::Asset;
use std::collections::VecDeque;

const CROSS_FADE: Millis = Millis(350.0);
/// How many of the next steps are looked through for pictures to decode.
const LOOK_AHEAD_STEPS: usize = 60;

pub(super) fn draw(canvas: &mut Canvas, &FlowView { flow, scenery, .. }: &FlowView) {
    draw_background(canvas, &scenery.background);
    for portrait in &scenery.portraits {
        portraits::draw(canvas, &flow.cast, portrait);
    }
    cross_fade(canvas, &scenery.image, Plane::Image, CROSS_FADE);
}

/// The two places that a flow shows a picture in.
#[derive(Clone, Copy)]
enum Plane {
    Background,
    Image,
}

impl Plane {
    /// There is none where the art is missing.
    fn picture(self, canvas: &Canvas, art: &Asset, opacity: f64) -> Option<PictureItem> {
        match self {
            Self::Background => background(canvas, art, opacity),
            Self::Image => image(canvas, art, opacity),
        }
    }

    fn draw(self, canvas: &mut Canvas, art: Option<&Asset>, opacity: f64) {
        let Some(art) = art else { return };
        match (self.picture(canvas, art, opacity), self) {
            (Some(picture), _) => canvas.picture(picture),
            (None, Self::Background) => stand_ins::backdrop(canvas, canvas.area, &art.written, 0.64, opacity),
            (None, Self::Image) => stand_ins::card(canvas, &art.written, opacity),
        }
    }
}

fn draw_background(canvas: &mut Canvas, Background { picture, came_in_by, .. }: &Background) {
    let Some(Transition { style, length }) = came_in_by else {
        return cross_fade(canvas, picture, Plane::Background, CROSS_FADE);
    };
    match style {
        TransitionStyle::Dissolve | TransitionStyle::Cut => cross_fade(canvas, picture, Plane::Background, *length),
        TransitionStyle::Fade => fade_through_black(canvas, picture, *length),
        TransitionStyle::Wipe(wipe) => wipe_over(canvas, picture, wipe, *length),
    }
}

/// A wipe whose mask is missing is a dissolve.
fn wipe_over(canvas: &mut Canvas, art: &Changing<Option<Asset>>, wipe: &Wipe, length: Millis) {
    let progress = canvas.progress(art.since, length);
    let stencil = wiped_area(canvas).stencil(canvas, wipe, progress, Transform::moving(canvas.area.min));
    let Some(stencil) = stencil.filter(|_| progress < 1.0) else {
        return cross_fade(canvas, art, Plane::Background, length);
    };

    if art.value.is_some() {
        Plane::Background.draw(canvas, art.before.as_ref(), 1.0);
        draw_through(canvas, art.value.as_ref(), stencil);
    } else {
        draw_through(canvas, art.before.as_ref(), stencil.inverted());
    }
}

fn wiped_area(canvas: &Canvas) -> WipedArea {
    WipedArea { size: canvas.area.size(), enlargement: Extremes::exactly(1.0) }
}

/// Draws as much of a background as a stencil lets through.
fn draw_through(canvas: &mut Canvas, art: Option<&Asset>, stencil: Stencil) {
    let items = canvas.gather(|canvas| Plane::Background.draw(canvas, art, 1.0));
    let mixing = Mixing { stencil: Some(stencil), ..Mixing::PLAIN };
    canvas.push(LayerItem::group(items, canvas.area, mixing).into());
}

fn fade_through_black(canvas: &mut Canvas, art: &Changing<Option<Asset>>, length: Millis) {
    let progress = canvas.progress(art.since, length);
    if progress < 0.5 {
        Plane::Background.draw(canvas, art.before.as_ref(), 1.0);
        // The new picture is asked for now, so that it is there when the black lifts.
        Plane::Background.draw(canvas, art.value.as_ref(), 0.0);
    } else {
        Plane::Background.draw(canvas, art.value.as_ref(), 1.0);
    }

    let darkness = 1.0 - (2.0 * progress - 1.0).abs();
    canvas.fill(canvas.area, Colour::BLACK.faded(darkness));
}

fn cross_fade(canvas: &mut Canvas, art: &Changing<Option<Asset>>, plane: Plane, length: Millis) {
    let progress = canvas.progress(art.since, length);
    match (art.before.as_ref().filter(|_| progress < 1.0), art.value.as_ref()) {
        (Some(old), Some(new)) => replace(canvas, plane, old, new, progress),
        (old, new) => {
            plane.draw(canvas, old, 1.0 - progress);
            plane.draw(canvas, new, progress);
        }
    }
}

/// The old picture stays whole where the new one covers it, so that nothing dips to black, and fades elsewhere.
fn replace(canvas: &mut Canvas, plane: Plane, old: &Asset, new: &Asset, progress: f64) {
    match (plane.picture(canvas, old, 1.0), plane.picture(canvas, new, 1.0), plane) {
        (Some(old_picture), Some(new_picture), _) => canvas.picture(old_picture.giving_way_to(&new_picture, progress)),
        // The new stand-in covers all of it.
        (None, None, _) | (_, None, Plane::Background) => plane.draw(canvas, Some(old), 1.0),
        // The old stand-in covers everything, so it can fade out on top.
        (None, Some(new_picture), Plane::Background) => {
            canvas.picture(new_picture);
            plane.draw(canvas, Some(old), 1.0 - progress);
            return;
        }
        (_, _, Plane::Image) => plane.draw(canvas, Some(old), 1.0 - progress),
    }
    plane.draw(canvas, Some(new), progress);
}

fn background(canvas: &Canvas, art: &Asset, opacity: f64) -> Option<PictureItem> {
    canvas.backdrop(art.file.as_ref()?, canvas.area, Colour::WHITE.faded(opacity))
}

/// A picture shown whole, and as large as fits.
fn image(canvas: &Canvas, art: &Asset, opacity: f64) -> Option<PictureItem> {
    let file = art.file.as_ref()?;
    let place = canvas.area.fitting(canvas.pictures.size(file)?).snapped();
    let key = canvas.pictures.key(file, place.size(), place.size())?;
    Some(PictureItem::whole(key, place, Colour::WHITE.faded(opacity)))
}

/// Prepares the pictures that the next steps may show, whichever way the player goes.
pub(super) fn look_ahead(canvas: &mut Canvas, &FlowView { flow, at, scenery }: &FlowView, library: &Library) {
    if let Some(transition) = &scenery.background.transition {
        let mask = prepare_wipe(canvas, transition);
        canvas.prepare(mask);
    }

    let mut queue = VecDeque::from([at]);
    let mut seen = Vec::new();
    while let Some(step) = queue.pop_front().filter(|_| seen.len() < LOOK_AHEAD_STEPS) {
        if step >= flow.steps.len() || seen.contains(&step) {
            continue;
        }
        seen.push(step);
        queue.extend(flow.successors(step));

        match &flow.steps[step].op {
            Op::Stage(staging) => prepare_staging(canvas, &flow.cast, staging),
            Op::Start(id) => match library.get(id).map(|entry| &entry.body) {
                Some(Body::Shot(shot)) => layers::prepare_opening(canvas, shot),
                Some(Body::Scene(scene)) => stage::prepare(canvas, scene),
                _ => {}
            },
            _ => {}
        }
    }
}

fn prepare_staging(canvas: &mut Canvas, cast: &Cast, staging: &Staging) {
    let portrait = |actor: &usize, expression| portraits::art(canvas, cast, *actor, expression).map(|art| art.key);
    let key = match staging {
        Staging::Background(Some(art)) => background(canvas, art, 1.0).map(|picture| picture.key),
        Staging::Transition(transition) => prepare_wipe(canvas, transition),
        Staging::Image(Some(art)) => image(canvas, art, 1.0).map(|picture| picture.key),
        Staging::Expression(actor, expression) => portrait(actor, expression),
        Staging::Position(actor, Some(_)) => portrait(actor, ""),
        _ => None,
    };
    canvas.prepare(key);
}

/// Prepares for a transition if it is a wipe, and gives its mask if it has one.
fn prepare_wipe(canvas: &mut Canvas, transition: &Transition) -> Option<PictureKey> {
    let TransitionStyle::Wipe(wipe) = &transition.style else { return None };
    canvas.frame.upcoming_blends.push(Blend::Normal);
    wiped_area(canvas).mask(canvas, wipe)
}
