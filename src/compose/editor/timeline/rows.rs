//! What the timeline shows: rows of bars.

use crate::model::{LoopPoints, Millis, Subject};
use crate::source::Place;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Timeline {
    pub length: Millis,
    /// From the top down.
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    pub lane: Lane,
    pub name: String,
    /// The layer or the camera that the row stands for.
    pub subject: Option<Subject>,
    /// For a group, whether the rows of its layers are hidden.
    pub is_folded: Option<bool>,
    /// In order of time.
    pub bars: Vec<Bar>,
}

/// The kinds of row.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lane {
    Cutscene,
    Camera,
    Layer,
    Line,
    Effect,
    /// Callbacks and signals, which take no time.
    Moment,
    Sound,
}

/// Something that lasts a while. Its times are the session's.
#[derive(Clone, Default)]
pub(crate) struct Bar {
    pub span: Range<Millis>,
    pub label: String,
    pub fade_in: Millis,
    pub fade_out: Millis,
    pub keys: Vec<Millis>,
    pub sound: Option<BarSound>,
    /// There is none for a bar whose times are not written in a layered cutscene.
    pub written: Option<WrittenBar>,
}

#[derive(Clone)]
pub(crate) struct BarSound {
    pub file: Arc<Path>,
    pub looping: Option<LoopPoints>,
}

/// Where and how a bar's times are written.
#[derive(Clone)]
pub(crate) struct WrittenBar {
    /// A place in its object.
    pub place: Place,
    /// The moment from which its times count.
    pub origin: Millis,
    /// It cannot begin before this.
    pub earliest: Millis,
    pub timing: Timing,
    /// The time that is written for each of the bar's keys.
    pub key_times: Vec<Millis>,
}

/// The keys that an object gives its times in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Timing {
    /// It lasts as long as its parent.
    Camera,
    Layer,
    Line {
        waits: bool,
    },
    Effect,
    Moment,
    /// The length is from its start to its written end.
    Sound {
        length: Option<Millis>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BarIndex {
    pub row: usize,
    pub bar: usize,
}

/// The part of a bar that is taken hold of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grip {
    Whole,
    Start,
    End,
    FadeIn,
    FadeOut,
    /// The key of this index.
    Key(usize),
}

impl Bar {
    /// Its edges and its keys.
    pub fn times(&self) -> impl Iterator<Item = Millis> {
        [self.span.start, self.span.end].into_iter().chain(self.keys.iter().copied())
    }
}

impl Timing {
    /// Whether its ends can be dragged apart from each other.
    pub(super) fn has_ends(self) -> bool {
        matches!(self, Self::Layer | Self::Line { waits: false } | Self::Effect | Self::Sound { .. })
    }
}

impl Timeline {
    pub fn bar(&self, index: BarIndex) -> &Bar {
        &self.rows[index.row].bars[index.bar]
    }

    /// The edges and the keys of every bar but one.
    pub fn times_apart_from(&self, left_out: BarIndex) -> impl Iterator<Item = Millis> {
        let bars =
            self.rows.iter().flat_map(|row| &row.bars).filter(move |bar| !std::ptr::eq(*bar, self.bar(left_out)));
        bars.flat_map(Bar::times)
    }

    pub fn row_of(&self, subject: &Subject) -> Option<usize> {
        self.rows.iter().position(|row| row.subject.as_ref() == Some(subject))
    }
}
