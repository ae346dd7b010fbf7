//! The stretch of a run that is asked for.

use crate::model::Millis;
use crate::playback::Event;
use crate::show::{Outline, Show};
use crate::source::{Code, Problem};

/// A story may loop for ever, so without an end of its own a run is given this long.
const HOUR: Millis = Millis(3_600_000.0);

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub from: Millis,
    /// Excluded.
    pub to: Option<Millis>,
}

impl Span {
    pub fn last_moment(self) -> Millis {
        self.to.map_or(HOUR, Millis::just_before)
    }

    /// Runs a show on to `time`, or to the span's end if that comes first, and tells whether there is more.
    /// `hear` gets the events within the span.
    pub fn advance(
        self,
        show: &mut Show,
        time: Millis,
        mut hear: impl FnMut(Event) -> Result<(), Problem>,
    ) -> Result<bool, Problem> {
        while let Some(event) = show.next_event(time.min(self.last_moment()))? {
            if self.from.is_due(event.at) && event.at.is_due(self.last_moment()) {
                hear(event)?;
            }
        }
        match (show.player.is_playing(), time <= self.last_moment()) {
            (true, false) if self.to.is_none() => {
                let problem = Problem::error(
                    Code::Endless,
                    format!("`{}` is still playing after an hour", show.programme.entry.id),
                );
                Err(problem
                    .at(show.programme.entry.place.clone())
                    .cure("say where to stop with --to MS, or which way to go with --choose"))
            }
            (playing, within) => Ok(playing && within),
        }
    }

    /// Runs a show through the span.
    pub fn outline(self, show: &mut Show, hear: impl FnMut(&Event)) -> Result<Outline, Problem> {
        let mut outline = Outline::default();
        outline.follow(show, self.last_moment(), hear)?;
        self.advance(show, Millis::NEVER, |_| Ok(())).map(|_| outline)
    }

    /// Where the span ends, for a show that has been run through it.
    pub fn end(self, show: &Show) -> Millis {
        self.to.filter(|_| show.player.is_playing()).unwrap_or(show.now())
    }
}
