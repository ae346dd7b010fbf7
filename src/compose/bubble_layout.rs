//! Where the bubbles of a stage are: off every face and mark, and off each other.

use super::Canvas;
use super::bubble_spots::{BubbleBox, Obstacles, Spot};
use super::stage::{figure_size, marks};
use super::stage_projection::{Projection, standing_size};
use crate::model::{Cast, Millis, Rect, xy};
use crate::playback::{Figure, SpokenLine, StageState};
use std::sync::Arc;

/// At how many moments of a line, after its first, a moving stage is looked at.
const MOMENTS: u32 = 16;
/// How many bubbles look for a free spot. Any more could not be read, and sit over their speakers.
const MOST_SEARCHES: usize = 8;
/// How many actors a bubble keeps off, the nearest to its speaker first.
const MOST_NEIGHBOURS: usize = 32;

/// A line in a bubble, and its spot by its speaker.
pub(super) struct Bubble<'a> {
    pub line: &'a SpokenLine,
    shape: BubbleBox,
    spot: Spot,
}

/// The parts of the screen that an actor takes up.
pub(super) struct FigureParts {
    /// The upper half of the figure.
    pub face: Rect,
    pub marks: Vec<Rect>,
    body: Rect,
}

impl FigureParts {
    pub fn head(&self) -> Rect {
        self.marks.iter().copied().fold(self.face, Rect::union)
    }
}

/// A stage's state at one moment, as the camera sees it.
pub(super) struct SeenStage<'a> {
    cast: &'a Cast,
    state: &'a StageState,
    time: Millis,
    projection: Projection,
}

impl<'a> SeenStage<'a> {
    pub fn new(canvas: &Canvas, cast: &'a Cast, state: &'a StageState, time: Millis) -> Self {
        Self { cast, state, time, projection: Projection::of(canvas, cast, state, time) }
    }

    pub fn parts(&self, canvas: &mut Canvas, figure: &Figure) -> FigureParts {
        let actor = &self.cast.actors()[figure.actor];
        let zoom = self.projection.zoom;
        let feet = self.projection.on_screen(figure.position(self.time));
        let shown = figure_size(canvas, actor, figure, self.time) * zoom;
        let standing = standing_size(canvas, actor) * zoom;
        let whole = Rect::standing_on(feet, shown.max(standing));

        // Marks count as reaching up to where they are over the taller of the two, so a bubble does not bob with them.
        let lift = xy(0.0, shown.y - whole.size().y);
        let marks = marks(canvas, self.cast, figure, feet - xy(0.0, shown.y), zoom);
        FigureParts {
            face: Rect { max: whole.point(xy(1.0, 0.5)), ..whole },
            marks: marks.iter().map(|mark| mark.place.union(mark.place.moved(lift))).collect(),
            body: Rect { min: whole.point(xy(0.0, 0.5)), ..whole },
        }
    }

    /// A narrator has none.
    pub fn speaker(&self, canvas: &mut Canvas, line: &SpokenLine) -> Option<FigureParts> {
        Some(self.parts(canvas, self.state.figure(line.actor?)?))
    }

    /// A narrator speaks from the top of the screen.
    fn head(&self, canvas: &mut Canvas, line: &SpokenLine) -> Rect {
        let top = Rect::at(canvas.area.point(xy(0.5, 0.0)), xy(0.0, 0.0));
        self.speaker(canvas, line).map_or(top, |parts| parts.head())
    }

    pub fn place(&self, canvas: &mut Canvas, bubble: &Bubble) -> Rect {
        bubble.shape.place(bubble.spot, self.head(canvas, bubble.line))
    }

    /// The actors who are nearest to a line's speaker, the speaker among them.
    pub fn neighbours(&self, line: &SpokenLine) -> Vec<&'a Figure> {
        let mut figures: Vec<_> = self.state.figures.iter().collect();
        if let Some(speaker) = line.actor.and_then(|actor| self.state.figure(actor))
            && figures.len() > MOST_NEIGHBOURS
        {
            let distance = |figure: &Figure| (figure.position(self.time) - speaker.position(self.time)).length();
            figures.select_nth_unstable_by(MOST_NEIGHBOURS, |one, other| distance(one).total_cmp(&distance(other)));
        }
        figures.truncate(MOST_NEIGHBOURS);
        figures
    }

    fn obstacles(&self, canvas: &mut Canvas, line: &SpokenLine, near: &[&Figure], older: &[Bubble]) -> Obstacles {
        let mut kept_clear: Vec<_> = older.iter().map(|bubble| self.place(canvas, bubble)).collect();
        let mut bodies = Vec::new();
        for figure in near {
            let parts = self.parts(canvas, figure);
            kept_clear.push(parts.face);
            kept_clear.extend(parts.marks);
            bodies.push(parts.body);
        }
        Obstacles { head: self.head(canvas, line), kept_clear, bodies }
    }
}

/// The bubbles of one state of the stage. Their spots do not depend on the time, and so last as long as it does.
pub(super) struct BubbleLayout<'a> {
    cast: &'a Cast,
    pub state: &'a StageState,
    pub bubbles: Vec<Bubble<'a>>,
}

impl<'a> BubbleLayout<'a> {
    pub fn new(cast: &'a Cast, state: &'a StageState) -> Self {
        Self { cast, state, bubbles: Vec::new() }
    }

    pub fn bubble_of(&self, line: &SpokenLine) -> Option<&Bubble<'a>> {
        let is_same = |other: &SpokenLine| other.actor == line.actor && Arc::ptr_eq(&other.text, &line.text);
        self.bubbles.iter().find(|bubble| bubble.line.since == line.since && is_same(bubble.line))
    }

    /// A bubble gives way to those that were added before it.
    pub fn add(&mut self, canvas: &mut Canvas, line: &'a SpokenLine, shape: BubbleBox) {
        let is_searched = self.bubbles.len() < MOST_SEARCHES;
        let spot = if is_searched { shape.best_spot(&self.moments(canvas, line)) } else { Spot::OVERHEAD };
        self.bubbles.push(Bubble { line, shape, spot });
    }

    /// What is round a line's bubble, from its start until it ends or all is still.
    fn moments(&self, canvas: &mut Canvas, line: &SpokenLine) -> Vec<Obstacles> {
        let end = self.state.still_from().min(line.until).max(line.since);
        let count = if end > line.since { MOMENTS } else { 0 };
        let near = SeenStage::new(canvas, self.cast, self.state, end).neighbours(line);

        let times = (0..=count).map(|nth| line.since + (end - line.since) * (f64::from(nth) / f64::from(MOMENTS)));
        let at =
            |time| SeenStage::new(canvas, self.cast, self.state, time).obstacles(canvas, line, &near, &self.bubbles);
        times.map(at).collect()
    }
}
