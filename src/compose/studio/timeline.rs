//! The timeline along the top.

use super::{ACCENT, FAINT, INK, PANEL, unit};
use crate::compose::{Canvas, Shape};
use crate::model::{Colour, Millis, Rect, xy};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lane {
    Layer,
    Line,
    Sound,
}

pub(crate) struct Bar {
    pub lane: Lane,
    pub span: Range<Millis>,
    pub fades: [Millis; 2],
    pub label: String,
}

#[derive(Default)]
pub(crate) struct Timeline {
    pub length: Millis,
    /// Each with its row.
    bars: Vec<(Bar, usize)>,
    rows: usize,
}

/// What changes from frame to frame.
pub(crate) struct Status {
    pub time: Millis,
    pub text: String,
    /// The index of a bar.
    pub selected: Option<usize>,
    pub looped: Option<Range<Millis>>,
}

/// Where the timeline can be pressed.
#[derive(Default)]
pub(crate) struct TimelinePlaces {
    pub whole: Rect,
    track: Rect,
    length: Millis,
    pub bars: Vec<(usize, Rect)>,
}

impl TimelinePlaces {
    pub fn time_at(&self, x: f64) -> Millis {
        Millis((self.length.0 * ((x - self.track.min.x) / self.track.size().x).clamp(0.0, 1.0)).round())
    }

    fn x(&self, time: Millis) -> f64 {
        (self.track.min.x + self.track.size().x * time.share_of(self.length)).round()
    }

    fn stretch(&self, span: &Range<Millis>, top: f64, bottom: f64) -> Rect {
        Rect { min: xy(self.x(span.start), top), max: xy(self.x(span.end), bottom) }.snapped()
    }
}

impl Timeline {
    /// `bars` come lane by lane. Each takes the first row of its lane that is free by then.
    pub fn new(length: Millis, bars: Vec<Bar>) -> Self {
        let (mut rows, mut order) = (Vec::<(Lane, Millis)>::new(), (0..bars.len()).collect::<Vec<_>>());
        order.sort_by(|one, other| {
            (bars[*one].lane as u8)
                .cmp(&(bars[*other].lane as u8))
                .then(bars[*one].span.start.0.total_cmp(&bars[*other].span.start.0))
        });
        let mut bars: Vec<_> = bars.into_iter().map(|bar| (bar, 0)).collect();
        for index in order {
            let (bar, row) = &mut bars[index];
            *row =
                rows.iter().position(|(lane, free)| *lane == bar.lane && *free <= bar.span.start).unwrap_or(rows.len());
            rows.resize(rows.len().max(*row + 1), (bar.lane, Millis::ZERO));
            rows[*row].1 = bar.span.end;
        }
        Self { length, bars, rows: rows.len() }
    }

    pub fn draw(&self, canvas: &mut Canvas, status: &Status) -> TimelinePlaces {
        let (unit, width) = (unit(canvas), canvas.screen.size().x);
        let (margin, pitch) = (10.0 * unit, (130.0 / self.rows as f64).min(17.0) * unit);
        let track = Rect::at(xy(margin, 27.0 * unit), xy(width - 2.0 * margin, pitch * self.rows.max(1) as f64));
        let whole = Rect::at(xy(0.0, 0.0), xy(width, track.max.y + 6.0 * unit)).snapped();
        let mut places = TimelinePlaces { whole, track, length: self.length.max(status.time), bars: Vec::new() };
        canvas.fill(whole, PANEL);
        let heading = |left: f64, width: f64| Rect::at(xy(left, 3.0 * unit), xy(width, 20.0 * unit));
        canvas.label(
            &format!("{} / {}", status.time, places.length),
            14.0 * unit,
            heading(margin, 150.0 * unit),
            ACCENT,
        );
        canvas.label(&status.text, 14.0 * unit, heading(165.0 * unit, width - 235.0 * unit), INK);
        canvas.label("F1 keys", 13.0 * unit, heading(width - 58.0 * unit, 56.0 * unit), FAINT);
        if let Some(looped) = &status.looped {
            canvas.fill(places.stretch(looped, track.min.y - 3.0 * unit, whole.max.y), ACCENT.faded(0.25));
        }
        let mut last_drawn = Rect::default();
        for (index, (bar, row)) in self.bars.iter().enumerate() {
            let top = track.min.y + pitch * *row as f64;
            let place = places.stretch(&bar.span, top, top + (pitch * 0.88).max(1.0));
            let place = Rect::at(place.min, xy((place.size().x - 1.0).max(1.0), place.size().y));
            // A long story has many lines to a pixel.
            if std::mem::replace(&mut last_drawn, place) != place {
                draw_bar(canvas, bar, place, status.selected == Some(index));
                places.bars.extend((bar.lane == Lane::Layer).then_some((index, place)));
            }
        }
        canvas.fill(
            Rect::at(
                xy(places.x(status.time) - unit, track.min.y - 4.0 * unit),
                xy(2.0 * unit, track.size().y + 10.0 * unit),
            )
            .snapped(),
            Colour::WHITE,
        );
        places
    }
}

fn draw_bar(canvas: &mut Canvas, bar: &Bar, place: Rect, selected: bool) {
    let colour = Colour::hex(match bar.lane {
        Lane::Layer if selected => 0x4f7fe0ff,
        Lane::Layer => 0x35508cff,
        Lane::Line => 0x7d5c2aff,
        Lane::Sound => 0x28705aff,
    });
    let (size, unit) = (place.size(), unit(canvas));
    canvas.fill(place, colour);
    let [rise, fall] = bar.fades.map(|fade| size.x * fade.share_of(bar.span.end - bar.span.start));
    let ramps = [
        (xy(place.min.x, place.max.y), xy(place.min.x + rise, place.min.y)),
        (xy(place.max.x - fall, place.min.y), place.max),
    ];
    for (from, to) in ramps.into_iter().filter(|(from, to)| to.x - from.x >= 2.0) {
        canvas.fill(Rect { min: from.min(to), max: from.max(to) }.snapped(), Colour::BLACK.faded(0.35));
        canvas.stroke(from, to, unit, INK.faded(0.55));
    }
    if selected {
        canvas.shape(Shape::rounded(place, 0.0, ACCENT).outlined(1.5 * unit));
    }
    if size.y >= 10.0 && size.x >= 24.0 * unit {
        let indent = 4.0 * unit + if rise < size.x / 3.0 { rise } else { 0.0 };
        canvas.label(&bar.label, (size.y * 0.78).round(), Rect { min: place.min + xy(indent, 0.0), ..place }, INK);
    }
}
