//! Puts a frame together: the world, the runs, effects, and what the player reads and presses.

use super::metrics::Metrics;
use super::{Canvas, DrawList, bubbles, effects, layers, menu, skip_ring, stage, subtitles, tableau};
use crate::media::{PictureKey, Pictures, Waker};
use crate::model::{Body, Colour, Millis, Point, Pose, Rect, Size, Theme, xy};
use crate::playback::{RunView, View};
use crate::source::Problem;
use crate::text::Typesetter;
use std::path::Path;
use std::sync::Arc;

/// What the user said about how things look.
#[derive(Clone, Default)]
pub(crate) struct Look {
    pub aspect: Option<Size>,
    pub world: Option<Arc<Path>>,
    /// Without a picture of the world, leave it clear for the game's own, rather than black.
    pub clear_world: bool,
    pub fonts: Vec<Arc<Path>>,
    pub no_subtitles: bool,
}

impl Look {
    /// The part of a screen that is not black bars.
    pub fn frame(&self, size: [u32; 2]) -> Rect {
        let screen = Rect::at(xy(0.0, 0.0), size.into());
        let frame = self.aspect.map_or(screen, |aspect| screen.fitting(aspect).snapped());
        Rect::at(frame.min, frame.size().max(xy(1.0, 1.0)))
    }
}

/// The layer that an artist is working on.
#[derive(Clone)]
pub(crate) struct SelectedLayer {
    pub shot: Body,
    pub layer: usize,
    /// Whether it shows alone.
    pub solo: bool,
    /// In place of its own.
    pub pose: Option<Pose>,
}

/// The state of the controls, which is no part of the story.
#[derive(Clone, Default)]
pub(crate) struct Ui {
    /// How far the skip gesture has come, from 0 to 1.
    pub hold: Option<f64>,
    /// Of a waiting line that is too long for its box.
    pub page: usize,
    /// The option that Enter would take.
    pub focus: usize,
    /// While the backlog is open, how many lines it is scrolled back.
    pub backlog: Option<usize>,
    /// Where a stand-in confirms: how long it waits, during which the pages turn by themselves.
    pub confirm_after: Option<Millis>,
    pub spotlight: Option<SelectedLayer>,
}

#[derive(Default)]
pub(crate) struct Frame {
    pub list: DrawList,
    /// How long the picture stays as it is, if nothing happens in the story.
    pub still_for: Millis,
    /// Pictures that are at the very start of a fade, and so are not in the list yet.
    pub entering: Vec<PictureKey>,
    /// Pictures that will soon be needed, the soonest first.
    pub upcoming: Vec<PictureKey>,
    /// Whether the waiting line has another page.
    pub more_pages: bool,
    /// Where each option on screen can be pressed.
    pub options: Vec<(usize, Rect)>,
}

impl Frame {
    /// The pictures to wait for. Without those that are entering, a run would start and at once stand still.
    pub fn needed(&self) -> impl Iterator<Item = &PictureKey> + Clone {
        self.list.pictures().chain(&self.entering)
    }
}

pub(crate) struct Composer {
    pub look: Look,
    pub typesetter: Typesetter,
    pub pictures: Pictures,
}

impl Composer {
    pub fn new(look: Look, waker: Waker) -> Self {
        Self { look, typesetter: Typesetter::default(), pictures: Pictures::new(waker) }
    }

    /// An empty canvas.
    pub fn canvas<'a>(&'a mut self, size: [u32; 2], theme: &'a Theme, now: Millis) -> Canvas<'a> {
        let (screen, frame) = (Rect::at(xy(0.0, 0.0), size.into()), self.look.frame(size));
        self.typesetter.begin(
            self.look.fonts.iter().cloned().chain(theme.fonts.iter().filter_map(|font| font.file.clone())).collect(),
        );
        let out = Frame { list: DrawList { size, items: Vec::new() }, still_for: Millis::NEVER, ..Frame::default() };
        let (typesetter, pictures) = (&mut self.typesetter, &mut self.pictures);
        Canvas { screen, frame, theme, metrics: Metrics::new(frame, theme), now, typesetter, pictures, out }
    }

    /// `overlay` draws last, over everything.
    pub fn compose(&mut self, view: &View, ui: &Ui, size: [u32; 2], overlay: impl FnOnce(&mut Canvas)) -> Frame {
        let (look, usual) = (self.look.clone(), Theme::default());
        let mut canvas = self.canvas(size, view.theme.unwrap_or(&usual), view.now);
        if look.world.is_some() || !look.clear_world {
            canvas.fill(canvas.screen, Colour::BLACK);
        }
        if let Some(world) = &look.world {
            canvas.backdrop(world, canvas.frame, Colour::WHITE);
        }
        let mut heads = Vec::new();
        for run in &view.runs {
            match run {
                RunView::Scene(scene) => {
                    heads = stage::draw(
                        &mut canvas,
                        scene,
                        view.runs.len() == 1 && look.world.is_none() && !look.clear_world,
                    )
                }
                RunView::Shot(shot) => layers::draw(&mut canvas, shot, ui.spotlight.as_ref()),
                RunView::Flow(flow) => {
                    tableau::draw(&mut canvas, flow);
                    tableau::look_ahead(&mut canvas, flow.flow, flow.at, view.library);
                }
            }
        }
        effects::draw(&mut canvas, view.effects);
        if view.runs.iter().any(|run| !matches!(run, RunView::Shot(_))) && !look.clear_world {
            bars(&mut canvas);
        }
        if !look.no_subtitles && ui.backlog.is_none() {
            words(&mut canvas, view, &heads, ui);
        }
        if let Some(hold) = ui.hold {
            skip_ring::draw(&mut canvas, hold);
        }
        overlay(&mut canvas);
        canvas.out
    }

    /// Reads a picture or a font anew, if it is in use.
    pub fn refresh(&mut self, file: &Arc<Path>) {
        self.pictures.refresh(file);
        self.typesetter.refresh(file);
    }

    /// What has gone wrong with pictures, fonts and glyphs since this was last asked.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        self.pictures.problems.drain(..).chain(self.typesetter.problems.drain(..)).collect()
    }
}

fn words(canvas: &mut Canvas, view: &View, heads: &[(usize, Point)], ui: &Ui) {
    if let Some(RunView::Flow(flow)) = view.runs.last() {
        tableau::title_card(canvas, &flow.tableau.card);
    }
    bubbles::draw(canvas, &view.lines, heads, ui);
    if !view.options.is_empty() {
        let bottom = view.prompt.map_or(canvas.frame.point(xy(0.5, 0.92)).y, |line| subtitles::draw_past(canvas, line));
        menu::draw(canvas, view.options, ui.focus, bottom);
    }
}

/// Pictures are cut to the frame as they are drawn; stand-ins are not, and are covered here.
fn bars(canvas: &mut Canvas) {
    let (screen, frame) = (canvas.screen, canvas.frame);
    let (before, after) =
        ([xy(screen.max.x, frame.min.y), xy(frame.min.x, screen.max.y)], [xy(0.0, frame.max.y), xy(frame.max.x, 0.0)]);
    before.into_iter().for_each(|max| canvas.fill(Rect { max, ..screen }, Colour::BLACK));
    after.into_iter().for_each(|min| canvas.fill(Rect { min, ..screen }, Colour::BLACK));
}
