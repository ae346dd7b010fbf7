//! The state of the artist's window, and what its controls say.

use super::posing::Posing;
use super::reloader::{IfEntryIsGone, Reloader, WatchedContent};
use super::time_controls::TimeControls;
use crate::app::flags::ContentFlags;
use crate::app::reporter::Reporter;
use crate::app::terminal;
use crate::compose::Canvas;
use crate::compose::editor::{self, TimelinePlaces, TimelineStatus};
use crate::media::Waker;
use crate::model::{Millis, Point, Size, xy};
use crate::playback::Waiting;
use crate::present::Presenter;
use crate::source::Problem;

/// The shapes of screen that can be tried, each with its name.
const ASPECTS: [(&str, Size); 4] =
    [("16:9", xy(16.0, 9.0)), ("21:9", xy(21.0, 9.0)), ("4:3", xy(4.0, 3.0)), ("9:16", xy(9.0, 16.0))];
/// How often the clock ticks over a still picture, and while a line or a menu waits. Each tick costs a whole frame.
const STILL_TICK: Millis = Millis(100.0);
const WAITING_TICK: Millis = Millis(10_000.0);

/// The window of an artist, which reloads edited files and has a timeline and poses to drag.
pub(in crate::app) struct Editor {
    pub(super) reporter: Reporter,
    pub(super) reloader: Reloader,
    pub(super) time_controls: TimeControls,
    pub(super) posing: Posing,
    /// What came of the artist's last action.
    pub(super) notice: Option<Result<String, Problem>>,
    pub(super) is_hidden: bool,
    pub(super) shows_help: bool,
    pub(super) pointer: Point,
    pub(super) drag: Option<Drag>,
    /// Mouse moves come faster than frames, so only the last scrub before a frame is made.
    pub(super) scrub_to: Option<Millis>,
    pub(super) timeline_places: TimelinePlaces,
    /// The index in `ASPECTS` of the shape that is being tried.
    tried_aspect: Option<usize>,
    /// The shape that the window began with.
    own_aspect: Option<Size>,
    readout: Readout,
}

/// A press of the mouse that has not been released.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub is_on_timeline: bool,
    /// Where it was pressed, until it has moved.
    pub pressed_at: Option<Point>,
    pub was_paused: bool,
}

/// What the controls say, as of the last update.
#[derive(Default)]
struct Readout {
    text: String,
    pose: Option<String>,
    is_running: bool,
    waiting_since: Option<Millis>,
}

impl Editor {
    pub fn new(
        content: &ContentFlags,
        reporter: Reporter,
        loop_from: Option<Millis>,
        presenter: &Presenter,
        waker: Waker,
    ) -> Self {
        Self {
            reporter,
            reloader: reloader_of(content, presenter, waker),
            time_controls: TimeControls::new(presenter, loop_from),
            posing: Posing::default(),
            notice: None,
            is_hidden: false,
            shows_help: false,
            pointer: Point::default(),
            drag: None,
            scrub_to: None,
            timeline_places: TimelinePlaces::default(),
            tried_aspect: None,
            own_aspect: presenter.look().aspect,
            readout: Readout::default(),
        }
    }

    /// Lays the timeline out anew, and keeps the artist's place in it.
    pub(super) fn rebuild_timeline(&mut self, presenter: &Presenter) {
        let before = self.time_controls.layers().to_vec();
        self.time_controls.rebuild_timeline(presenter);
        self.posing.reselect(&before, self.time_controls.layers());
    }

    pub(super) fn after_reload(&mut self, presenter: &Presenter) {
        let length = self.time_controls.timeline().length;
        self.rebuild_timeline(presenter);

        // Where the session rested is its end no longer, if the edit has changed its length.
        if !presenter.is_playing() || self.time_controls.timeline().length != length {
            self.time_controls.leave_end();
        }
    }

    /// A refusal also goes to the terminal, where it outlasts the next key.
    pub(super) fn announce(&mut self, outcome: Result<String, Problem>) {
        if let Err(refusal) = &outcome {
            terminal::tell(refusal);
        }
        self.notice = Some(outcome);
    }

    /// After the last shape comes the window's own again.
    pub(super) fn try_next_aspect(&mut self, presenter: &mut Presenter) {
        let next = self.tried_aspect.map_or(0, |index| index + 1);
        self.tried_aspect = (next < ASPECTS.len()).then_some(next);
        presenter.set_aspect(self.tried_aspect.map(|index| ASPECTS[index].1).or(self.own_aspect));
    }

    pub(super) fn update_readout(&mut self, presenter: &Presenter) {
        let Some(session) = presenter.session() else { return };
        let is_paused = presenter.is_paused();
        let waiting_since =
            session.player().waiting().map(|(Waiting::Confirm { since } | Waiting::Choice { since })| since);
        let waiting_since = waiting_since.filter(|since| since.is_due(session.now()));

        let states = [
            Some(session.entry().id.as_str()),
            if self.time_controls.is_at_end() {
                Some("the end; P plays it again")
            } else {
                is_paused.then_some("paused")
            },
            (waiting_since.is_some() && !is_paused).then_some("waiting for you"),
            self.posing.is_solo().then_some("one layer alone"),
            self.tried_aspect.map(|index| ASPECTS[index].0),
            self.notice.as_ref().and_then(|notice| notice.as_deref().ok()),
        ];
        self.readout = Readout {
            text: states.into_iter().flatten().collect::<Vec<_>>().join("   ·   "),
            pose: self.posing.describe(self.time_controls.layers(), presenter),
            is_running: !is_paused,
            waiting_since,
        };
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        if self.is_hidden {
            self.timeline_places = TimelinePlaces::default();
            return;
        }

        let status = TimelineStatus {
            time: self.shown_time(canvas),
            text: &self.readout.text,
            selected_bar: self.posing.selected(),
            looped: self.time_controls.looped(),
        };
        self.timeline_places = self.time_controls.timeline().draw(canvas, &status);

        let refusal = self.notice.as_ref().and_then(|notice| notice.as_ref().err());
        let problems: Vec<_> = refusal.into_iter().chain(self.reloader.problems()).collect();
        editor::draw_problems(canvas, &problems);

        let top = self.timeline_places.whole.max.y;
        if let Some(pose) = &self.readout.pose {
            editor::draw_pose(canvas, pose, top);
        }
        if self.shows_help {
            editor::draw_help(canvas, top);
        }
    }

    fn shown_time(&self, canvas: &mut Canvas) -> Millis {
        if !self.readout.is_running || canvas.is_moving() {
            return canvas.now;
        }

        let origin = self.readout.waiting_since.unwrap_or_default();
        let tick = if self.readout.waiting_since.is_some() { WAITING_TICK } else { STILL_TICK };
        let shown = origin + tick * ((canvas.now - origin) / tick).floor();
        canvas.changes_in(shown + tick - canvas.now);
        shown
    }
}

fn reloader_of(content: &ContentFlags, presenter: &Presenter, waker: Waker) -> Reloader {
    let library = presenter.session().map(|session| session.setup().library.clone()).unwrap_or_default();
    let watched = WatchedContent {
        paths: content.files(),
        options: content.load_options(),
        if_entry_is_gone: IfEntryIsGone::Play(content.id.clone()),
    };
    Reloader::new(watched, &library, presenter, waker)
}
