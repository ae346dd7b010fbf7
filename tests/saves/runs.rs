//! Short ways to load, play and restore.

use crate::support::{Project, Trace};
use cutscene::{Json, Library, Run};
use std::time::Duration;

#[track_caller]
pub fn load(project: &Project) -> Library {
    Library::load([project.path("")]).unwrap()
}

/// A run of the project's first entry.
#[track_caller]
pub fn play(project: &Project) -> Run {
    let library = load(project);
    library.play(library.ids()[0], 0).unwrap()
}

/// Gives the events since the last step.
#[track_caller]
pub fn step(run: &mut Run, ms: u64) -> Trace {
    let events = run.advance(Duration::from_millis(ms)).unwrap();
    Trace(events.iter().map(|event| event.fields().clone()).collect())
}

/// Goes on from so many lines.
#[track_caller]
pub fn read(run: &mut Run, line_count: usize) -> Trace {
    for _ in 0..line_count {
        run.confirm();
    }
    step(run, 0)
}

/// The text of the line on screen.
pub fn line(run: &Run) -> Json {
    run.status()["line"]["text"].take()
}

/// What a later process makes of a state, with the project's files as they are now, and what it reports of that.
#[track_caller]
pub fn restore(project: &Project, state: &str) -> (Run, Trace) {
    let mut run = load(project).restore(state).unwrap();
    let events = step(&mut run, 0);
    (run, events)
}
