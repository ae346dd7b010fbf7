//! The timeline along the top.

use super::style::{ACCENT, FAINT, INK, PANEL, unit};
use crate::compose::{Canvas, Shape};
use crate::model::{Colour, Millis, Point, Rect, xy};
use std::ops::Range;

/// The share of the timeline that is kept for the label of a moment.
const MOMENT_LABEL_SHARE: f64 = 0.08;

/// The kinds of bar, from the top down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lane {
    Layer,
    Line,
    Sound,
    Effect,
    /// Callbacks and signals, which take no time.
    Moment,
}

pub(crate) struct Bar {
    pub lane: Lane,
    pub span: Range<Millis>,
    pub fade_in: Millis,
    pub fade_out: Millis,
    pub label: String,
}

impl Bar {
    /// A bar without fades.
    pub fn plain(lane: Lane, span: Range<Millis>, label: String) -> Self {
        Self { lane, span, fade_in: Millis::ZERO, fade_out: Millis::ZERO, label }
    }

    /// Where the room that it takes in its row ends, on a timeline of this length.
    fn room_end(&self, timeline_length: Millis) -> Millis {
        match self.lane {
            Lane::Moment => self.span.start + timeline_length * MOMENT_LABEL_SHARE,
            _ => self.span.end,
        }
    }
}

#[derive(Default)]
pub(crate) struct Timeline {
    pub length: Millis,
    bars: Vec<Bar>,
    row_of_bar: Vec<usize>,
    row_count: usize,
}

/// What changes in the timeline from frame to frame.
pub(crate) struct TimelineStatus<'a> {
    pub time: Millis,
    pub text: &'a str,
    pub selected_bar: Option<usize>,
    pub looped: Option<Range<Millis>>,
}

/// Where the timeline can be pressed.
#[derive(Default)]
pub(crate) struct TimelinePlaces {
    pub whole: Rect,
    /// The part that the bars lie in.
    track: Rect,
    length: Millis,
    layer_bars: Vec<BarPlace>,
}

/// Where the bar with an index was drawn.
struct BarPlace {
    index: usize,
    place: Rect,
}

impl TimelinePlaces {
    pub fn time_at(&self, x: f64) -> Millis {
        let share = ((x - self.track.min.x) / self.track.size().x).clamp(0.0, 1.0);
        Millis((self.length.0 * share).round())
    }

    pub fn layer_bar_at(&self, point: Point) -> Option<usize> {
        self.layer_bars.iter().find(|bar| bar.place.contains(point)).map(|bar| bar.index)
    }

    fn x_at(&self, time: Millis) -> f64 {
        (self.track.min.x + self.track.size().x * time.share_of(self.length)).round()
    }

    fn place_of(&self, span: &Range<Millis>, top: f64, bottom: f64) -> Rect {
        Rect { min: xy(self.x_at(span.start), top), max: xy(self.x_at(span.end), bottom) }.snapped()
    }
}

impl Timeline {
    /// Each bar takes the first row of its lane that is free by its start.
    pub fn new(length: Millis, bars: Vec<Bar>) -> Self {
        let mut in_order: Vec<_> = bars.iter().enumerate().collect();
        in_order.sort_by(|(_, one), (_, other)| {
            one.lane.cmp(&other.lane).then(one.span.start.0.total_cmp(&other.span.start.0))
        });

        let mut last_in_row = Vec::<&Bar>::new();
        let mut row_of_bar = vec![0; bars.len()];
        for (index, bar) in in_order {
            let leaves_room = |last: &&Bar| last.lane == bar.lane && last.room_end(length) <= bar.span.start;
            match last_in_row.iter().position(leaves_room) {
                Some(row) => {
                    row_of_bar[index] = row;
                    last_in_row[row] = bar;
                }
                None => {
                    row_of_bar[index] = last_in_row.len();
                    last_in_row.push(bar);
                }
            }
        }

        let row_count = last_in_row.len();
        Self { length, bars, row_of_bar, row_count }
    }

    pub fn draw(&self, canvas: &mut Canvas, status: &TimelineStatus) -> TimelinePlaces {
        let unit = unit(canvas);
        let width = canvas.screen.size().x;
        let margin = 10.0 * unit;
        let row_height = (130.0 / self.row_count as f64).min(17.0) * unit;
        let track_size = xy(width - 2.0 * margin, row_height * self.row_count.max(1) as f64);
        let track = Rect::at(xy(margin, 27.0 * unit), track_size);
        let whole = Rect::at(xy(0.0, 0.0), xy(width, track.max.y + 6.0 * unit)).snapped();
        let mut places = TimelinePlaces { whole, track, length: self.length.max(status.time), layer_bars: Vec::new() };

        canvas.fill(whole, PANEL);
        let heading = |left, width| Rect::at(xy(left, 3.0 * unit), xy(width, 20.0 * unit));
        let clock = format!("{} / {}", status.time, places.length);
        canvas.label(&clock, 14.0 * unit, heading(margin, 150.0 * unit), ACCENT);
        canvas.label(status.text, 14.0 * unit, heading(165.0 * unit, width - 235.0 * unit), INK);
        canvas.label("F1 keys", 13.0 * unit, heading(width - 58.0 * unit, 56.0 * unit), FAINT);

        if let Some(looped) = &status.looped {
            canvas.fill(places.place_of(looped, track.min.y - 3.0 * unit, whole.max.y), ACCENT.faded(0.25));
        }
        self.draw_bars(canvas, &mut places, row_height, status.selected_bar);

        let cursor_corner = xy(places.x_at(status.time) - unit, track.min.y - 4.0 * unit);
        let cursor = Rect::at(cursor_corner, xy(2.0 * unit, track.size().y + 10.0 * unit));
        canvas.fill(cursor.snapped(), Colour::WHITE);
        places
    }

    fn draw_bars(&self, canvas: &mut Canvas, places: &mut TimelinePlaces, row_height: f64, selected: Option<usize>) {
        let mut last_drawn = Rect::default();
        for (index, (bar, row)) in self.bars.iter().zip(&self.row_of_bar).enumerate() {
            let top = places.track.min.y + row_height * *row as f64;
            let full = places.place_of(&bar.span, top, top + (row_height * 0.88).max(1.0));
            let place = Rect::at(full.min, xy((full.size().x - 1.0).max(1.0), full.size().y));
            // A long story has many lines to a pixel.
            if place == last_drawn {
                continue;
            }

            if bar.lane == Lane::Moment {
                draw_moment(canvas, bar, place, places.track);
            } else {
                draw_bar(canvas, bar, place, selected == Some(index));
            }
            last_drawn = place;
            if bar.lane == Lane::Layer {
                places.layer_bars.push(BarPlace { index, place });
            }
        }
    }
}

fn colour_of(lane: Lane, is_selected: bool) -> Colour {
    Colour::hex(match lane {
        Lane::Layer if is_selected => 0x4f7fe0ff,
        Lane::Layer => 0x35508cff,
        Lane::Line => 0x7d5c2aff,
        Lane::Sound => 0x28705aff,
        Lane::Effect => 0x74468cff,
        Lane::Moment => 0xe58fb1ff,
    })
}

/// Draws a pin, with its label after it. A pin at the end of the track has its label before it.
fn draw_moment(canvas: &mut Canvas, bar: &Bar, place: Rect, track: Rect) {
    let unit = unit(canvas);
    let colour = colour_of(bar.lane, false);
    let height = place.size().y;
    let pin = Rect::around(place.center(), xy(3.0 * unit, height)).snapped();
    canvas.fill(pin, colour);
    if height < 10.0 {
        return;
    }

    let pixels = (height * 0.78).round();
    let gap = 3.0 * unit;
    let room = track.size().x * MOMENT_LABEL_SHARE - 2.0 * gap;
    let width = (canvas.typesetter.typeset(&bar.label, pixels, f64::MAX).size().x + 1.0).min(room);
    let fits_after = pin.max.x + gap + width <= track.max.x;
    let left = if fits_after { pin.max.x + gap } else { pin.min.x - gap - width };
    canvas.label(&bar.label, pixels, Rect::at(xy(left, place.min.y), xy(width, height)), colour);
}

fn draw_bar(canvas: &mut Canvas, bar: &Bar, place: Rect, is_selected: bool) {
    let unit = unit(canvas);
    let size = place.size();
    canvas.fill(place, colour_of(bar.lane, is_selected));

    let width_of = |fade: Millis| size.x * fade.share_of(bar.span.end - bar.span.start);
    let rise = width_of(bar.fade_in);
    draw_ramp(canvas, xy(place.min.x, place.max.y), xy(place.min.x + rise, place.min.y));
    draw_ramp(canvas, xy(place.max.x - width_of(bar.fade_out), place.min.y), place.max);

    if is_selected {
        canvas.shape(Shape::rounded(place, 0.0, ACCENT).outlined(1.5 * unit));
    }
    if size.y >= 10.0 && size.x >= 24.0 * unit {
        let indent = 4.0 * unit + if rise < size.x / 3.0 { rise } else { 0.0 };
        canvas.label(&bar.label, (size.y * 0.78).round(), Rect { min: place.min + xy(indent, 0.0), ..place }, INK);
    }
}

/// Draws a fade, unless it is too narrow to be seen.
fn draw_ramp(canvas: &mut Canvas, from: Point, to: Point) {
    if to.x - from.x >= 2.0 {
        canvas.fill(Rect { min: from.min(to), max: from.max(to) }.snapped(), Colour::BLACK.faded(0.35));
        canvas.stroke(from, to, unit(canvas), INK.faded(0.55));
    }
}
