//! `cutscene play --watch`: the artist's window.

mod hands;
mod posing;
mod project;
mod transport;
mod watcher;

use super::play::Arguments;
use super::terminal;
use super::window::{Driver, Gesture, Wish};
use crate::compose::Canvas;
use crate::compose::studio::{self, Status, TimelinePlaces};
use crate::media::Waker;
use crate::model::{Millis, Point, Size};
use crate::playback::{Command, Waiting};
use crate::show::Theatre;
use crate::source::{Problem, Problems};
use hands::Drag;
use posing::Posing;
use project::Project;
use transport::Transport;

pub(super) struct Studio<'a> {
    arguments: &'a Arguments,
    project: Project,
    transport: Transport,
    posing: Posing,
    /// What came of the artist's last action.
    notice: Option<Result<String, Problem>>,
    /// The shape that is being tried, from `hands::SHAPES`, and the one that the window began with.
    shape: (Option<usize>, Option<Size>),
    hidden: bool,
    helping: bool,
    pointer: Point,
    drag: Option<Drag>,
    /// Mouse moves come faster than frames, so only the last scrub before a frame is made.
    scrub_to: Option<Millis>,
    places: TimelinePlaces,
    readout: Readout,
}

/// What the controls say, as of the last update.
#[derive(Default)]
struct Readout {
    text: String,
    pose: Option<String>,
    running: bool,
    waiting_since: Option<Millis>,
}

impl<'a> Studio<'a> {
    pub fn new(arguments: &'a Arguments, theatre: &Theatre, waker: Waker) -> Self {
        let mut transport = Transport::default();
        theatre.show.iter().for_each(|show| transport.survey(show));
        transport.loop_from = arguments.looped.then_some(arguments.content.from);
        let (project, shape) =
            (Project::new(arguments.content.clone(), theatre, waker), (None, theatre.projector.composer.look.aspect));
        let (posing, notice, hidden, helping, pointer, drag, scrub_to, places, readout) = Default::default();
        Self {
            arguments,
            project,
            transport,
            posing,
            notice,
            shape,
            hidden,
            helping,
            pointer,
            drag,
            scrub_to,
            places,
            readout,
        }
    }

    /// Lays the timeline out anew, and keeps the artist's place in it.
    fn survey(&mut self, theatre: &Theatre) {
        let before = self.transport.layers.clone();
        theatre.show.iter().for_each(|show| self.transport.survey(show));
        self.posing.reselect(&before, &self.transport.layers);
    }

    fn after_reload(&mut self, theatre: &Theatre) {
        let length = self.transport.timeline.length;
        self.survey(theatre);
        // Where the run rested is its end no longer, if the edit has changed its length.
        self.transport.ended &= theatre.is_playing() && self.transport.timeline.length == length;
    }

    /// A refusal also goes to the terminal, where it outlasts the next key.
    fn announce(&mut self, outcome: Result<String, Problem>) {
        outcome.as_ref().err().into_iter().for_each(terminal::tell);
        self.notice = Some(outcome);
    }

    fn readout(&self, theatre: &Theatre) -> Option<Readout> {
        let show = theatre.show.as_ref()?;
        let waiting_since = show.player.waiting().map(|(Waiting::Confirm { since } | Waiting::Choice { since })| since);
        let states = [
            Some(show.programme.entry.id.as_str()),
            if self.transport.ended { Some("the end; P plays it again") } else { theatre.paused.then_some("paused") },
            waiting_since.filter(|_| !theatre.paused).map(|_| "waiting for you"),
            self.posing.solo.then_some("one layer alone"),
            self.shape.0.map(|shape| hands::SHAPES[shape].0),
            self.notice.as_ref().and_then(|notice| notice.as_deref().ok()),
        ];
        let text = states.into_iter().flatten().collect::<Vec<_>>().join("   ·   ");
        Some(Readout {
            text,
            pose: self.posing.described(&self.transport.layers, theatre),
            running: !theatre.paused,
            waiting_since,
        })
    }

    /// Over a still picture the clock ticks slowly, since each tick costs a whole frame.
    fn shown_time(&self, canvas: &mut Canvas) -> Millis {
        if !self.readout.running || canvas.out.still_for == Millis::ZERO {
            return canvas.now;
        }
        let (origin, tick) =
            self.readout.waiting_since.map_or((Millis::ZERO, Millis(100.0)), |since| (since, Millis(10_000.0)));
        let shown = origin + tick * ((canvas.now - origin) / tick).floor();
        canvas.changes_in(shown + tick - canvas.now);
        shown
    }
}

impl Driver for Studio<'_> {
    fn update(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems> {
        if let Some(time) = self.scrub_to.take() {
            self.transport.seek(theatre, time, true);
        }
        let happened =
            !theatre.events.is_empty() || theatre.show.iter().any(|show| self.transport.lacks_sounds_of(show));
        if happened || self.drag.is_some() {
            self.project.follow_run(theatre);
        }
        self.arguments.report(theatre)?;
        let reloaded = self.project.refresh(theatre);
        if let Some(failure) = theatre.failure.take() {
            // Rests just before the fault, where the save that mends it will go on from.
            self.transport.seek(
                theatre,
                theatre.show.as_ref().map_or(Millis::ZERO, |show| show.now().just_before()),
                false,
            );
            (theatre.paused, theatre.failure) = (true, None);
            self.project.settle(Err(failure.into()));
        }
        if reloaded {
            self.after_reload(theatre);
        } else if happened {
            self.survey(theatre);
        }
        let bound_in = self.transport.keep_in_bounds(theatre, self.arguments.content.to.unwrap_or(Millis::NEVER));
        self.posing.pose.take_if(|_| !theatre.paused);
        theatre.ui().spotlight = self.posing.spotlight(&self.transport.layers);
        self.readout = self.readout(theatre).unwrap_or_default();
        Ok(Wish::Show { wake_in: bound_in.min(self.project.wake_in()) })
    }

    fn close(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems> {
        if !self.transport.ended {
            theatre.obey(Command::Stop)?;
        }
        self.arguments.report(theatre)?;
        Ok(Wish::Quit)
    }

    fn trouble(&mut self, theatre: &mut Theatre, mut problems: Vec<Problem>) -> Result<(), Problems> {
        // A missing glyph comes with the advice, and there it has a place.
        problems.retain(Problem::is_error);
        self.project.note_unreadable(problems, theatre);
        Ok(())
    }

    fn gesture(&mut self, theatre: &mut Theatre, gesture: Gesture) {
        if !self.handle(theatre, gesture) && !self.transport.ended {
            gesture.for_player().into_iter().for_each(|input| theatre.input(input));
        }
    }

    fn overlay(&mut self, canvas: &mut Canvas) {
        if self.hidden {
            self.places = TimelinePlaces::default();
            return;
        }
        let (time, text) = (self.shown_time(canvas), self.readout.text.clone());
        self.places = self
            .transport
            .timeline
            .draw(canvas, &Status { time, text, selected: self.posing.selected, looped: self.transport.looped() });
        let refusal = self.notice.as_ref().and_then(|notice| notice.as_ref().err());
        studio::messages(canvas, &refusal.into_iter().chain(self.project.problems()).collect::<Vec<_>>());
        if let Some(pose) = &self.readout.pose {
            studio::pose(canvas, pose, self.places.whole.max.y);
        }
        if self.helping {
            studio::help(canvas, self.places.whole.max.y);
        }
    }
}
