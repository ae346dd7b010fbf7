//! Puts a frame together: the world, the runs, effects, and what the player reads and presses.

use super::fitting::Paging;
use super::{
    Canvas, Ui, backlog, bubbles, effects, layers, menu, nine_slice, scenery, skip_ring, stage, subtitles, title_card,
};
use crate::model::{Colour, InterfacePart, xy};
use crate::playback::{PastLine, RunView, View};
use std::collections::VecDeque;

/// Draws what lies under everything else.
pub(crate) fn draw_world(canvas: &mut Canvas) {
    let look = canvas.look;
    if look.world.is_some() || !look.clear_world {
        canvas.fill(canvas.screen, Colour::BLACK);
    }
    if let Some(world) = look.world.as_ref().and_then(|file| canvas.backdrop(file, canvas.area, Colour::WHITE)) {
        canvas.picture(world);
    }
}

/// `past_lines` are those of the backlog, the latest last.
pub(crate) fn draw_view(canvas: &mut Canvas, view: &View, past_lines: &VecDeque<PastLine>, ui: &Ui) {
    draw_runs(canvas, view, ui);
    effects::draw(canvas, view.effects);
    let may_have_stand_ins = view.runs.iter().any(|run| !matches!(run, RunView::Shot(_)));
    if may_have_stand_ins && !canvas.look.clear_world {
        // Pictures are cut to the area as they are drawn; stand-ins are not, and are covered here.
        canvas.bars(canvas.screen, canvas.area);
    }
    if let Some(RunView::Shot(shot)) = view.runs.iter().rfind(|run| matches!(run, RunView::Shot(_))) {
        layers::draw_letterbox(canvas, shot);
    }

    if !canvas.look.no_subtitles && ui.backlog.is_none() {
        draw_words(canvas, view, ui);
    }
    if let Some(progress) = ui.skip_progress.filter(|_| canvas.look.settings.shows(InterfacePart::Skip)) {
        skip_ring::draw(canvas, progress);
    }
    if let Some(scrolled) = ui.backlog {
        backlog::draw(canvas, past_lines.range(..past_lines.len().saturating_sub(scrolled)));
    }
}

fn draw_runs(canvas: &mut Canvas, view: &View, ui: &Ui) {
    let has_nothing_behind = view.runs.len() == 1 && canvas.look.world.is_none() && !canvas.look.clear_world;
    let inputs = layers::LayerInputs { seed: view.seed, variables: view.variables };
    for run in &view.runs {
        match run {
            RunView::Scene(scene) => stage::draw(canvas, scene, has_nothing_behind),
            RunView::Shot(shot) => layers::draw(canvas, shot, inputs, ui.edited.as_ref()),
            RunView::Flow(flow) => {
                scenery::draw(canvas, flow);
                scenery::look_ahead(canvas, flow, view.library);
            }
        }
    }
}

fn draw_words(canvas: &mut Canvas, view: &View, ui: &Ui) {
    nine_slice::prepare(canvas);
    let paging = Paging { turned_pages: view.turned_pages, confirm_after: ui.confirm_after };
    let scene = match view.runs.last() {
        Some(RunView::Scene(scene)) => Some(scene),
        _ => None,
    };
    let settings = &canvas.look.settings;
    bubbles::draw(canvas, &view.lines, scene, paging);

    if !view.options.is_empty() {
        let bottom = match view.prompt.filter(|_| settings.shows(InterfacePart::Text)) {
            Some(line) => subtitles::draw_past(canvas, line),
            None => canvas.area.point(xy(0.5, 0.92)).y,
        };
        if settings.shows(InterfacePart::Menus) {
            menu::draw(canvas, view.options, ui.menu, bottom);
        }
    }
    if let Some(RunView::Flow(flow)) = view.runs.last() {
        title_card::draw(canvas, &flow.scenery.card);
    }
}
