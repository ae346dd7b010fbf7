//! The stretch of a session that a command without a window is asked for.

use super::{Driver, Listener, Outline, Session};
use crate::model::Millis;
use crate::playback::EventKind;
use crate::source::{Code, Problem};

/// A story may loop for ever, so a span without an end of its own is given this long.
const HOUR: Millis = Millis(3_600_000.0);

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub from: Millis,
    /// The first moment that is not in it. With none, the session must finish within an hour.
    pub to: Option<Millis>,
}

impl Span {
    pub const UNBOUNDED: Self = Self { from: Millis::ZERO, to: Some(Millis::NEVER) };

    fn last_moment(self) -> Millis {
        self.to.map_or(HOUR, Millis::just_before)
    }

    /// Plays on to `time`, or to the span's end if that comes first. The listener gets the events within the span,
    /// and every checkpoint.
    pub fn advance(self, driver: &mut Driver, time: Millis, listener: &mut Listener) -> Result<(), Problem> {
        driver.advance(time.min(self.last_moment()), &mut |event| {
            let is_within = self.from.is_due(event.at) && event.at.is_due(self.last_moment());
            if is_within || matches!(event.kind, EventKind::Checkpoint(_)) { listener(event) } else { Ok(()) }
        })?;

        if time > self.last_moment() {
            self.check_end(driver.session())?;
        }
        Ok(())
    }

    /// Whether a session that has been advanced to `time` still has something to show in the span.
    pub fn goes_on_at(self, session: &Session, time: Millis) -> bool {
        session.is_playing() && time <= self.last_moment()
    }

    /// Plays a session from its start to the span's end. The listener gets every event.
    pub fn outline(self, driver: &mut Driver, listener: &mut Listener) -> Result<Outline, Problem> {
        driver.begin_outline();
        driver.advance(self.last_moment(), listener)?;
        self.check_end(driver.session())?;
        Ok(driver.take_outline())
    }

    /// Where the span ends, for a session that has been played through it.
    pub fn end(self, session: &Session) -> Millis {
        self.to.filter(|_| session.is_playing()).unwrap_or(session.now())
    }

    /// Fails for a session that has been played through the span, if the hour is up and it is not over.
    fn check_end(self, session: &Session) -> Result<(), Problem> {
        if self.to.is_some() || !session.is_playing() {
            return Ok(());
        }
        let entry = session.entry();
        let problem = Problem::error(Code::Endless, format!("`{}` is still playing after an hour", entry.id));
        Err(problem.at(entry.place.clone()).cure("say where to stop with --to MS, or which way to go with --choose"))
    }
}
