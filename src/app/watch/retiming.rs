//! Dragging a bar, one of its ends or a key to another time.

use super::keying::Write;
use crate::compose::editor::{Bar, BarIndex, Grip, Timeline, Timing, WrittenBar};
use crate::format::{Numbers, ObjectChange};
use crate::model::Millis;

/// A bar cannot be made shorter than this by hand.
const SHORTEST_BAR: Millis = Millis(10.0);

pub(super) struct Retiming {
    pub index: BarIndex,
    grip: Grip,
    /// The bar as it is in the file.
    bar: Bar,
    written: WrittenBar,
    /// The playhead, and the edges and keys of the other bars.
    targets: Vec<Millis>,
    /// The bar as it would be.
    pub retimed: Bar,
    pub snapped_to: Option<Millis>,
}

/// How exact a drag is, at the timeline's present zoom.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    /// How near a target a time snaps to it.
    pub reach: Millis,
    pub pixel: Millis,
}

impl Precision {
    /// The nearest time that is as round as a pixel allows.
    pub fn rounded(self, time: Millis) -> Millis {
        let step = 10_f64.powf((self.pixel.0 * 2.0).log10().floor()).max(1.0);
        Millis((time.0 / step).round() * step)
    }

    /// The target nearest to any of some times, with how far it is from that time.
    pub fn snap(self, times: &[Millis], targets: &[Millis]) -> Option<(Millis, Millis)> {
        let ways = times.iter().flat_map(|time| targets.iter().map(move |target| (*target, *target - *time)));
        let within_reach = ways.filter(|(_, way)| way.0.abs() <= self.reach.0);
        within_reach.min_by(|one, other| one.1.0.abs().total_cmp(&other.1.0.abs()))
    }
}

impl Retiming {
    /// There is none for a bar that cannot be retimed. With `sets_fade`, an end stands for the fade at it.
    pub fn begin(timeline: &Timeline, index: BarIndex, grip: Grip, sets_fade: bool, now: Millis) -> Option<Self> {
        let bar = timeline.bar(index).clone();
        let written = bar.written.clone()?;
        let sets_fade = sets_fade && matches!(written.timing, Timing::Layer | Timing::Sound { .. });
        let grip = match (grip, written.timing) {
            (Grip::Start, _) if sets_fade => Grip::FadeIn,
            (Grip::End, _) if sets_fade => Grip::FadeOut,
            (Grip::Key(key), _) if sets_fade && bar.keys[key] == bar.span.start => Grip::FadeIn,
            (Grip::Key(key), _) if sets_fade && bar.keys[key] == bar.span.end => Grip::FadeOut,
            (Grip::Whole, Timing::Camera) => return None,
            // A sound always plays from the start of its file.
            (Grip::Start, Timing::Sound { .. }) => Grip::Whole,
            _ => grip,
        };

        let mut targets = vec![now];
        targets.extend(timeline.times_apart_from(index));
        if !matches!(grip, Grip::Whole | Grip::Start | Grip::End) {
            targets.extend([bar.span.start, bar.span.end]);
        }
        Some(Self { index, grip, retimed: bar.clone(), bar, written, targets, snapped_to: None })
    }

    /// The times of a bar that the grip moves.
    fn held_times(&self, bar: &Bar) -> Vec<Millis> {
        match self.grip {
            Grip::Whole => vec![bar.span.start, bar.span.end],
            Grip::Start => vec![bar.span.start],
            Grip::End => vec![bar.span.end],
            Grip::FadeIn => vec![bar.span.start + bar.fade_in],
            Grip::FadeOut => vec![bar.span.end - bar.fade_out],
            Grip::Key(key) => vec![bar.keys[key]],
        }
    }

    /// The pointer has come this far since the press.
    pub fn move_by(&mut self, way: Millis, precision: Precision) {
        let origin = self.written.origin;
        let times: Vec<_> = self.held_times(&self.bar).into_iter().map(|time| time + way).collect();
        let snap = precision.snap(&times, &self.targets);
        let correction = snap.map_or_else(|| origin + precision.rounded(times[0] - origin) - times[0], |(_, way)| way);

        self.retimed = self.bar_moved_by(way + correction);
        let held_times = self.held_times(&self.retimed);
        let is_reached = |target: &Millis| held_times.iter().any(|time| time.whole() == target.whole());
        self.snapped_to = snap.map(|(target, _)| target).filter(is_reached);
    }

    fn bar_moved_by(&self, way: Millis) -> Bar {
        let mut bar = self.bar.clone();
        let Bar { span, fade_in, fade_out, keys, .. } = &mut bar;
        let length = span.end - span.start;
        let earliest = self.written.earliest;

        match self.grip {
            Grip::Whole => {
                span.start = (span.start + way).max(earliest);
                span.end = span.start + length;
            }
            Grip::Start => span.start = (span.start + way).min(span.end - SHORTEST_BAR).max(earliest),
            Grip::End => span.end = (span.end + way).max(span.start + SHORTEST_BAR),
            Grip::FadeIn => *fade_in = (*fade_in + way).min(length).max(Millis::ZERO),
            Grip::FadeOut => *fade_out = (*fade_out - way).min(length).max(Millis::ZERO),
            // Two keys at one time could not be told apart again.
            Grip::Key(key) => {
                let earliest = key.checked_sub(1).map_or(span.start, |earlier| keys[earlier] + Millis(1.0));
                let latest = keys.get(key + 1).map_or(Millis::NEVER, |later| *later - Millis(1.0));
                keys[key] = (keys[key] + way).min(latest).max(earliest);
            }
        }

        // Keys count from their owner's start, so they go with it.
        for key in keys {
            *key = *key + (span.start - self.bar.span.start);
        }
        bar
    }

    /// The key that is dragged: its time since its owner's start in the file, and as it would be.
    pub fn moved_key(&self) -> Option<[Millis; 2]> {
        let Grip::Key(key) = self.grip else { return None };
        Some([self.written.key_times[key], Millis((self.retimed.keys[key] - self.bar.span.start).0.round())])
    }

    /// What the file would say.
    pub fn members(&self) -> Numbers {
        let Bar { span, fade_in, fade_out, .. } = &self.retimed;
        let start = span.start - self.written.origin;
        let end = span.end - self.written.origin;
        let duration = ("durationMs", end - start);

        let times = match (self.grip, self.written.timing) {
            (Grip::Key(_), _) => self.moved_key().map(|[_, to]| ("atMs", to)).into_iter().collect(),
            (Grip::FadeIn, _) => vec![("fadeInMs", *fade_in)],
            (Grip::FadeOut, _) => vec![("fadeOutMs", *fade_out)],
            (Grip::End, Timing::Layer | Timing::Sound { .. }) => vec![("endMs", end)],
            (Grip::End, _) => vec![duration],
            (Grip::Whole, Timing::Layer) => vec![("startMs", start), ("endMs", end)],
            (Grip::Whole, Timing::Sound { length: Some(length) }) => {
                vec![("startMs", start), ("endMs", start + length)]
            }
            (Grip::Whole, Timing::Effect | Timing::Moment) => vec![("atMs", start)],
            (Grip::Start, Timing::Effect) => vec![("atMs", start), duration],
            (Grip::Start, Timing::Line { .. }) => vec![("startMs", start), duration],
            (Grip::Whole | Grip::Start, _) => vec![("startMs", start)],
        };
        times.into_iter().map(|(key, time)| (key, time.whole() as f64)).collect()
    }

    /// There is none for a bar that has come back to where it was.
    pub fn write(&self) -> Option<Write> {
        let [before, after] = [&self.bar, &self.retimed].map(|bar| self.held_times(bar)[0].whole());
        let change = match self.moved_key() {
            Some([from, to]) => ObjectChange::MoveKey { from, to },
            None => ObjectChange::Set(self.members()),
        };
        (before != after).then(|| Write { place: self.written.place.clone(), change, what: described(&self.members()) })
    }
}

/// As in `x 960  y 540`.
pub(super) fn described(members: &Numbers) -> String {
    members.iter().map(|(key, number)| format!("{key} {number}")).collect::<Vec<_>>().join("   ")
}
