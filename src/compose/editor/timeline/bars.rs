//! Drawing the bars of a row, with their fades, keys and waveforms.

use super::drawing::TimelineStatus;
use super::layout::TimelineLayout;
use super::rows::{Bar, BarIndex, BarSound, Lane};
use crate::compose::editor::style::{ACCENT, INK, PANEL};
use crate::compose::{Canvas, Shape};
use crate::media::Waveform;
use crate::model::{Colour, Millis, Rect, xy};
use std::f64::consts::FRAC_PI_4;

/// A bar that is narrower than this, in units of the controls, has no label and no waveform.
const NARROWEST_DETAILED: f64 = 16.0;
/// How wide a column of a waveform is, in pixels.
const WAVEFORM_COLUMN: f64 = 2.0;

fn colour_of(lane: Lane) -> Colour {
    Colour::hex(match lane {
        Lane::Cutscene | Lane::Camera => 0x444b60ff,
        Lane::Layer => 0x35508cff,
        Lane::Line => 0x7d5c2aff,
        Lane::Effect => 0x74468cff,
        Lane::Moment => 0xe58fb1ff,
        Lane::Sound => 0x1f5546ff,
    })
}

impl TimelineLayout<'_> {
    pub(super) fn draw_bars(&self, canvas: &mut Canvas, row_index: usize, status: &mut TimelineStatus) {
        let row = &self.timeline.rows[row_index];
        let strip = self.row_place(row_index).grown(-1.0);
        let is_selected = status.selected.is_some() && row.subject.as_ref() == status.selected;

        let mut last_drawn = Rect::default();
        for (index, bar) in row.bars.iter().enumerate() {
            let retimed = status.retimed.filter(|(at, _)| *at == BarIndex { row: row_index, bar: index });
            let bar = retimed.map_or(bar, |(_, retimed)| retimed);
            let mut place = self.over_time(&bar.span, strip);
            place.max.x = (place.max.x - 1.0).max(place.min.x + 1.0);
            // A long story has many lines to a pixel.
            if place == last_drawn {
                continue;
            }
            last_drawn = place;

            if row.lane == Lane::Moment {
                let next = row.bars.get(index + 1).map_or(self.shown.end, |next| next.span.start);
                self.draw_moment(canvas, bar, place, self.x_at(next));
            } else {
                self.draw_bar(canvas, bar, place, colour_of(row.lane), status);
            }
            self.draw_keys(canvas, bar, strip, status.selected_key.filter(|_| is_selected));
        }
    }

    /// Draws a pin, with its label after it as far as `right`.
    fn draw_moment(&self, canvas: &mut Canvas, bar: &Bar, place: Rect, right: f64) {
        let colour = colour_of(Lane::Moment);
        let pin = Rect::around(place.center(), xy(3.0 * self.unit, place.size().y));
        self.fill_in_track(canvas, pin, colour);

        let after_pin = Rect { min: xy(pin.max.x, place.min.y), max: xy(right, place.max.y) };
        if self.shown.contains(&bar.span.start) {
            self.draw_label(canvas, &bar.label, after_pin, colour);
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, bar: &Bar, place: Rect, colour: Colour, status: &mut TimelineStatus) {
        let Some(seen) = self.in_track(place) else { return };
        canvas.fill(seen, colour);
        if seen.size().x < NARROWEST_DETAILED * self.unit {
            return;
        }

        if let Some(sound) = &bar.sound
            && let Some(waveform) = (status.waveform_of)(&sound.file)
        {
            self.draw_waveform(canvas, &waveform, sound, bar.span.start, seen);
        }

        let risen = self.x_at((bar.span.start + bar.fade_in).min(bar.span.end));
        let falling = self.x_at((bar.span.end - bar.fade_out).max(bar.span.start));
        self.draw_fade(canvas, place.min.x, risen, seen);
        self.draw_fade(canvas, place.max.x, falling.min(place.max.x), seen);
        self.draw_label(canvas, &bar.label, seen, INK);
    }

    fn draw_label(&self, canvas: &mut Canvas, label: &str, place: Rect, colour: Colour) {
        let indented = Rect { min: place.min + xy(4.0 * self.unit, 0.0), ..place };
        if let Some(place) =
            self.in_track(indented).filter(|place| place.size().x > NARROWEST_DETAILED * self.unit / 2.0)
        {
            canvas.label(label, 11.0 * self.unit, place, colour);
        }
    }

    /// Darkens the bar above a slope, which rises from its foot at one `x` to its top at another.
    fn draw_fade(&self, canvas: &mut Canvas, foot: f64, top: f64, seen: Rect) {
        let height = seen.size().y;
        for y in (0..height as u32).map(f64::from) {
            let edge = top + (foot - top) * (y + 0.5) / height;
            let row = Rect { min: xy(foot.min(edge), seen.min.y + y), max: xy(foot.max(edge), seen.min.y + y + 1.0) };
            self.fill_in_track(canvas, row, PANEL.faded(0.65));
        }
    }

    fn draw_waveform(&self, canvas: &mut Canvas, waveform: &Waveform, sound: &BarSound, start: Millis, seen: Rect) {
        let column_length = self.time_of(WAVEFORM_COLUMN);
        for column in 0..(seen.size().x / WAVEFORM_COLUMN) as u32 {
            let x = seen.min.x + f64::from(column) * WAVEFORM_COLUMN;
            let played = (self.time_at(x) - start).max(Millis::ZERO);
            let in_file = sound.looping.map_or(played, |points| points.time_in_file(played, waveform.length));

            let height = (waveform.peak(in_file..in_file + column_length) * seen.size().y).max(1.0);
            let center = xy(x + WAVEFORM_COLUMN / 2.0, seen.center().y);
            canvas.fill(Rect::around(center, xy(WAVEFORM_COLUMN, height)).snapped(), Colour::hex(0x3d9f80ff));
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, bar: &Bar, strip: Rect, selected: Option<Millis>) {
        let mut last_x = f64::NEG_INFINITY;
        for &key in bar.keys.iter().filter(|key| self.shown.contains(key)) {
            let x = self.x_at(key);
            let is_selected = selected == Some(key);
            if x - last_x < 2.0 && !is_selected {
                continue;
            }
            last_x = x;

            let place = Rect::around(xy(x, strip.center().y), xy(7.0, 7.0) * self.unit);
            let diamond = |place, colour| Shape { turn: FRAC_PI_4, ..Shape::rounded(place, 0.0, colour) };
            canvas.shape(diamond(place.grown(self.unit), PANEL));
            canvas.shape(diamond(place, if is_selected { ACCENT } else { INK }));
        }
    }
}
