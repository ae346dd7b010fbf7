//! What a player and a game can do to a run, and what they can tell of it.

use crate::runs::step;
use cutscene::{Json, Run};
use fastrand::Rng;
use serde_json::json;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Wait { microseconds: u64 },
    Confirm,
    Choose(usize),
    Press(&'static str),
    Skip,
    SetGold(u32),
    SetOwnVariable(Option<u32>),
    SeekTo { ms: u64 },
}

impl Input {
    pub fn any(rng: &mut Rng) -> Self {
        match rng.u32(..40) {
            0..8 => Self::Wait { microseconds: rng.u64(..300_000) },
            8..17 => Self::Wait { microseconds: rng.u64(..3_000_000) },
            17..26 => Self::Confirm,
            26..30 => Self::Choose(rng.usize(..3)),
            30..36 => Self::Press(["up", "down", "down", "enter", "enter", "backlog"][rng.usize(..6)]),
            36 => Self::Skip,
            37 => Self::SetGold(rng.u32(..9)),
            38 => Self::SetOwnVariable(rng.bool().then(|| rng.u32(..9))),
            _ => Self::SeekTo { ms: rng.u64(..20_000) },
        }
    }

    /// Gives all that can be told of the run afterwards, other than its picture.
    pub fn apply_to(self, run: &mut Run) -> Json {
        let mut events = Vec::new();
        let outcome = match self {
            Self::Wait { microseconds } => run.advance(Duration::from_micros(microseconds)).map(|told| events = told),
            Self::Choose(index) => run.choose(index),
            Self::Press(key) => run.set_key(key, true).and_then(|()| run.set_key(key, false)),
            Self::SetGold(gold) => run.set_variable("gold", gold),
            Self::SetOwnVariable(value) => run.set_variable("own", value),
            Self::SeekTo { ms } => run.seek(Duration::from_millis(ms)),
            Self::Confirm => {
                run.confirm();
                Ok(())
            }
            Self::Skip => {
                run.skip();
                Ok(())
            }
        };

        let events: Json = events.iter().map(|event| event.fields().clone()).chain(step(run, 0).0).collect();
        let error = outcome.err().map(|error| error.to_string());
        let status = run.is_playing().then(|| run.status());
        json!({ "events": events, "error": error, "status": status, "variables": run.variables() })
    }
}
