//! A flow's picture: the background, portraits, a picture over them, and a title card.

use super::{Canvas, PictureItem, stand_ins};
use crate::media::PictureKey;
use crate::model::{
    Actor, Align, Body, Cast, Colour, Easing, Flow, Library, Millis, Op, Point, Rect, Size, Staging, UvRect, named, xy,
};
use crate::playback::{Changing, FlowView, Portrait, TitleCard};
use crate::source::Asset;
use std::collections::VecDeque;

const SCENE_CHANGE: Millis = Millis(350.0);
const PORTRAIT_CHANGE: Millis = Millis(220.0);
const CARD: Millis = Millis(4000.0);
const CARD_FADE: Millis = Millis(400.0);
/// How many of the next steps are looked through for pictures to decode.
const LOOK_AHEAD: usize = 60;

pub(super) fn draw(canvas: &mut Canvas, view: &FlowView) {
    let FlowView { flow, tableau, .. } = *view;
    cross_fade(canvas, &tableau.background, background);
    tableau.portraits.iter().for_each(|portrait| draw_portrait(canvas, &flow.cast, portrait));
    cross_fade(canvas, &tableau.image, image);
}

/// The old picture stays whole under the new one, so that nothing dips to black.
fn cross_fade(canvas: &mut Canvas, art: &Changing<Option<Asset>>, draw: fn(&mut Canvas, &Asset, f64)) {
    let progress = canvas.progress(art.since, SCENE_CHANGE);
    if let Some(before) = art.before.as_ref().filter(|_| progress < 1.0) {
        draw(canvas, before, if art.value.is_some() { 1.0 } else { 1.0 - progress });
    }
    art.value.iter().for_each(|art| draw(canvas, art, progress));
}

fn background(canvas: &mut Canvas, art: &Asset, opacity: f64) {
    if art.file.as_ref().and_then(|file| canvas.backdrop(file, canvas.frame, Colour::WHITE.faded(opacity))).is_none() {
        stand_ins::backdrop(canvas, canvas.frame, &art.written, 0.64, opacity);
    }
}

/// Whole, and as large as fits.
fn fitted(canvas: &mut Canvas, art: &Asset) -> Option<(PictureKey, Rect)> {
    let place = canvas.frame.fitting(canvas.pictures.size(art.file.as_ref()?)?).snapped();
    Some((canvas.pictures.key(art.file.as_ref()?, place.size(), place.size())?, place))
}

fn image(canvas: &mut Canvas, art: &Asset, opacity: f64) {
    match fitted(canvas, art) {
        Some((key, place)) => canvas.picture(PictureItem {
            key,
            place,
            part: UvRect::WHOLE,
            bounds: UvRect::WHOLE,
            tint: Colour::WHITE.faded(opacity),
        }),
        None => stand_ins::card(canvas, &art.written, opacity),
    }
}

fn zoom(canvas: &Canvas, cast: &Cast) -> f64 {
    cast.stage.scale_to_fit(canvas.frame.size())
}

fn portrait_art(canvas: &mut Canvas, cast: &Cast, actor: &Actor, expression: &str) -> Option<(PictureKey, Size)> {
    canvas.sprite(actor.portrait(expression)?, zoom(canvas, cast) * actor.scale)
}

fn draw_portrait(canvas: &mut Canvas, cast: &Cast, portrait: &Portrait) {
    let Portrait { position, expression, listening, .. } = portrait;
    let (zoom, moved) = (zoom(canvas, cast), Easing::SOFT.apply(canvas.progress(position.since, PORTRAIT_CHANGE)));
    let spot = |position: u8| {
        canvas.frame.point(xy(0.5, 1.0)) + xy(cast.stage.x * zoom * (f64::from(position) - 3.0) / 5.0, 0.0)
    };
    let (feet, opacity) = match (position.before, position.value) {
        (Some(from), Some(to)) => (spot(from).towards(spot(to), moved), 1.0),
        (None, Some(to)) => (spot(to) + xy(0.0, 24.0 * zoom * (1.0 - moved)), moved),
        (Some(from), None) if moved < 1.0 => (spot(from), 1.0 - moved),
        _ => return,
    };
    let light_when = |listening: bool| if listening { 0.62 } else { 1.0 };
    let light = light_when(listening.before)
        + (light_when(listening.value) - light_when(listening.before))
            * canvas.progress(listening.since, PORTRAIT_CHANGE);
    let worn = if position.before.is_some() { canvas.progress(expression.since, PORTRAIT_CHANGE) } else { 1.0 };
    if worn < 1.0 && cast.actors()[portrait.actor].portrait(&expression.before).is_some() {
        face(canvas, cast, portrait.actor, &expression.before, feet, light, opacity * (2.0 - 2.0 * worn).min(1.0));
        return face(canvas, cast, portrait.actor, &expression.value, feet, light, opacity * (2.0 * worn).min(1.0));
    }
    face(canvas, cast, portrait.actor, &expression.value, feet, light, opacity);
}

fn face(canvas: &mut Canvas, cast: &Cast, index: usize, expression: &str, feet: Point, light: f64, opacity: f64) {
    let (actor, zoom) = (&cast.actors()[index], zoom(canvas, cast));
    let art = portrait_art(canvas, cast, actor, expression);
    let lacks_art =
        named(&actor.expressions, expression).map_or(art.is_none() && !expression.is_empty(), |art| art.file.is_none());
    match art {
        Some((key, size)) => {
            let (place, part) = (Rect::standing_on(feet, size), UvRect::WHOLE.facing(actor.facing));
            canvas.picture(PictureItem {
                key,
                place,
                part,
                bounds: UvRect::WHOLE,
                tint: Colour::WHITE.dimmed(light).faded(opacity),
            });
        }
        None => stand_ins::bust(canvas, index, &actor.name, feet, zoom, light, opacity),
    }
    if lacks_art {
        stand_ins::tag(canvas, expression, feet - xy(0.0, 226.0 * zoom), 15.0 * zoom, 0.85 * opacity);
    }
}

pub(super) fn title_card(canvas: &mut Canvas, card: &TitleCard) {
    let (age, em) = (canvas.now - card.since, canvas.metrics.em);
    if age >= CARD || (card.title.is_empty() && card.subtitle.is_empty()) {
        return;
    }
    // A run opens on its first picture at once.
    let risen = if card.since == Millis::ZERO { 1.0 } else { canvas.progress(card.since, CARD_FADE) };
    let (opacity, width) =
        (risen - canvas.progress(card.since + CARD - CARD_FADE, CARD_FADE), canvas.frame.size().x * 0.8);
    let [title, subtitle] = [(&card.title, 1.5), (&card.subtitle, 0.8)]
        .map(|(text, size)| canvas.typesetter.typeset(text, em * size, width));
    let size = xy(title.size().x.max(subtitle.size().x), title.size().y + subtitle.size().y);
    let text = Rect::at(canvas.frame.point(xy(0.5, 0.1)) + xy(-size.x / 2.0, 0.5 * em), size);
    canvas.panel(Rect::around(text.center(), size + xy(2.6, 0.9) * em), canvas.theme.box_colour.faded(opacity));
    canvas.rows(&title, &title.rows, text, Align::Center, canvas.theme.text_colour.faded(opacity));
    canvas.rows(
        &subtitle,
        &subtitle.rows,
        text.moved(xy(0.0, title.size().y)),
        Align::Center,
        canvas.theme.speaker_colour.faded(opacity),
    );
}

/// Asks for the pictures that the steps from `at` on may show, whichever way the player goes.
pub(super) fn look_ahead(canvas: &mut Canvas, flow: &Flow, at: usize, library: &Library) {
    let (mut queue, mut seen) = (VecDeque::from([at]), Vec::new());
    while let Some(step) = queue.pop_front().filter(|_| seen.len() < LOOK_AHEAD) {
        if step >= flow.steps.len() || seen.contains(&step) {
            continue;
        }
        seen.push(step);
        queue.extend(flow.successors(step));
        let portrait = |canvas: &mut Canvas, actor: usize, expression| {
            portrait_art(canvas, &flow.cast, &flow.cast.actors()[actor], expression).map(|art| art.0)
        };
        let key = match &flow.steps[step].op {
            Op::Stage(Staging::Background(Some(art))) => {
                art.file.as_ref().and_then(|file| canvas.backdrop_key(file, canvas.frame))
            }
            Op::Stage(Staging::Image(Some(art))) => fitted(canvas, art).map(|fitted| fitted.0),
            Op::Stage(Staging::Expression(actor, expression)) => portrait(canvas, *actor, expression),
            Op::Stage(Staging::Position(actor, Some(_))) => portrait(canvas, *actor, ""),
            Op::Start(id) => {
                match library.get(id).map(|entry| &entry.body) {
                    Some(Body::Shot(shot)) => super::layers::prepare_opening(canvas, shot),
                    Some(Body::Scene(scene)) => {
                        super::stage::prepare(canvas, &scene.cast, scene.places.iter().map(|(actor, _)| *actor))
                    }
                    _ => {}
                }
                None
            }
            _ => None,
        };
        canvas.out.upcoming.extend(key);
    }
}
