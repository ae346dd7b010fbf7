//! The state of the artist's window.

use super::history::History;
use super::posing::PoseDrag;
use super::reloader::{IfEntryIsGone, Reloader, WatchedContent};
use super::retiming::Retiming;
use super::selection::Selection;
use super::shown_shot::ShownShot;
use super::time_controls::TimeControls;
use super::timeline_panel::TimelinePanel;
use super::waveforms::Waveforms;
use crate::app::flags::ContentFlags;
use crate::app::reporter::Reporter;
use crate::app::terminal;
use crate::compose::EditedShot;
use crate::media::Waker;
use crate::model::{Millis, Point, Size, Subject, xy};
use crate::present::Presenter;
use crate::source::Problem;
use winit::keyboard::ModifiersState;

/// The shapes of screen that can be tried, each with its name.
const ASPECTS: [(&str, Size); 4] =
    [("16:9", xy(16.0, 9.0)), ("21:9", xy(21.0, 9.0)), ("4:3", xy(4.0, 3.0)), ("9:16", xy(9.0, 16.0))];
const DROPPED: &str = "dropped a change that was not written";

/// What the command line has said.
#[derive(Clone)]
pub(in crate::app) struct EditorSetup<'a> {
    pub content: &'a ContentFlags,
    pub reporter: Reporter,
    pub loop_from: Option<Millis>,
    /// The size that the window was asked to have, which gives the picture its shape.
    pub size: [u32; 2],
    pub waker: Waker,
}

/// The window of an artist, which reloads edited files, and has a timeline and handles to drag.
pub(super) struct Editor {
    pub reporter: Reporter,
    pub reloader: Reloader,
    pub time_controls: TimeControls,
    pub panel: TimelinePanel,
    pub waveforms: Waveforms,
    pub shown: Option<ShownShot>,
    /// It is of the shown cutscene.
    pub selection: Option<Selection>,
    pub history: History,
    /// What came of the artist's last action.
    pub notice: Option<Result<String, Problem>>,
    pub is_hidden: bool,
    pub shows_help: bool,
    pub pointer: Point,
    pub modifiers: ModifiersState,
    pub drag: Option<Drag>,
    /// Mouse moves come faster than frames, so only the last scrub before a frame is made.
    pub scrub_to: Option<Millis>,
    /// The time as of the last update.
    pub playhead: Millis,
    pub readout: Readout,
    /// The index in `ASPECTS` of the shape that is being tried.
    tried_aspect: Option<usize>,
    /// The shape that `--aspect` gave.
    own_aspect: Option<Size>,
    own_size: Size,
}

/// A press of the mouse that has not been released.
pub(super) struct Drag {
    pub kind: DragKind,
    pub pressed_at: Point,
    /// Until it has, it is a click.
    pub has_moved: bool,
    pub was_paused: bool,
}

pub(super) enum DragKind {
    /// The timeline had this height at the press.
    Height(f64),
    Scrub,
    Retime(Box<Retiming>),
    /// `pose` is none where nothing could be taken hold of. A click selects `clicked`.
    Picture {
        pose: Option<Box<PoseDrag>>,
        clicked: Option<Subject>,
    },
    /// The press has done all that there is to do.
    Done,
}

/// What the controls say, as of the last update.
#[derive(Default)]
pub(super) struct Readout {
    pub state: String,
    pub hint: String,
    pub is_running: bool,
    pub waiting_since: Option<Millis>,
}

impl Editor {
    pub fn new(setup: &EditorSetup, presenter: &mut Presenter) -> Self {
        let mut editor = Self {
            reporter: setup.reporter.clone(),
            reloader: reloader_of(setup.content, presenter, setup.waker.clone()),
            time_controls: TimeControls::new(setup.loop_from),
            panel: TimelinePanel::default(),
            waveforms: Waveforms::new(setup.waker.clone()),
            shown: None,
            selection: None,
            history: History::default(),
            notice: None,
            is_hidden: false,
            shows_help: false,
            pointer: Point::default(),
            modifiers: ModifiersState::empty(),
            drag: None,
            scrub_to: None,
            playhead: presenter.now(),
            readout: Readout::default(),
            tried_aspect: None,
            own_aspect: presenter.look().aspect,
            own_size: setup.size.into(),
        };
        presenter.keep_paint_maps();
        editor.panel.foresee(presenter);
        editor.catch_up(presenter);
        editor
    }

    /// Follows the playhead, and has the presenter show what is in hand.
    pub fn catch_up(&mut self, presenter: &mut Presenter) {
        self.follow_shot(presenter);

        let now = presenter.now();
        if self.selection.as_ref().and_then(|selection| selection.held.as_ref()).is_some_and(|held| held.at != now) {
            self.drop_pose();
        }
        if std::mem::replace(&mut self.playhead, now) != now && self.drag.is_none() {
            self.panel.view.reveal(now, self.panel.timeline.length);
        }

        presenter.set_edited_shot(self.shown.as_ref().map(|ShownShot { shot, .. }| match &self.selection {
            Some(selection) => selection.edited_shot(shot),
            None => EditedShot { shot: shot.clone(), preview: None, ignores_fades: false },
        }));
        self.make_room(presenter);
    }

    /// Keeps the artist's place if the cutscene on screen is the same one, edited or played again.
    fn follow_shot(&mut self, presenter: &Presenter) {
        let before = std::mem::replace(&mut self.shown, ShownShot::on_screen(presenter));
        match (&before, &self.shown) {
            (None, None) => return,
            (Some(before), Some(after)) if before.is_same_playing(after) => return,
            (Some(before), Some(after)) if before.entry.id == after.entry.id => {
                let had_unwritten_changes = self.has_unwritten_changes();
                let selection = self.selection.take();
                self.selection = selection.and_then(|selection| selection.after_edit(before, after, presenter.now()));
                if had_unwritten_changes && !self.has_unwritten_changes() {
                    self.notice = Some(Ok(DROPPED.into()));
                }
            }
            _ => {
                self.end_picture_drag();
                self.selection = None;
                self.panel.fold_all();
            }
        }
        self.show_subjects();
    }

    pub fn show_subjects(&mut self) {
        self.panel.show_subjects(self.shown.as_ref(), self.selection.as_ref().map(|selection| &selection.subject));
    }

    /// Above the timeline the picture keeps the shape that it would have had in the whole window.
    fn make_room(&self, presenter: &mut Presenter) {
        let aspect = self.tried_aspect.map(|index| ASPECTS[index].1).or(self.own_aspect);
        let room_below = if self.is_hidden { 0.0 } else { self.panel.view.height };
        let aspect = aspect.or((!self.is_hidden).then_some(self.own_size));
        if presenter.look().aspect != aspect || presenter.look().room_below != room_below {
            presenter.set_area(aspect, room_below);
        }
    }

    pub fn after_reload(&mut self, presenter: &mut Presenter) {
        let length = self.panel.timeline.length;
        self.panel.foresee(presenter);

        // Where the session rested is its end no longer, if the edit has changed its length.
        if !presenter.is_playing() || self.panel.timeline.length != length {
            self.time_controls.leave_end();
        }
        self.catch_up(presenter);
    }

    /// What is in hand stays so if it is selected again.
    pub fn select(&mut self, subject: Option<Subject>, is_pinned: bool, presenter: &Presenter) {
        if let Some(same) = self.selection.as_mut().filter(|selection| Some(&selection.subject) == subject.as_ref()) {
            same.is_pinned = is_pinned;
            same.key = None;
            return;
        }

        self.end_picture_drag();
        self.drop_pose();
        self.selection = subject.clone().map(|subject| Selection::new(subject, is_pinned));
        self.panel.open_down_to(subject.as_ref().map_or(&[], Subject::parent_path));
        self.show_subjects();
        if let Some(subject) = subject {
            self.panel.scroll_to(&subject, presenter);
        }
    }

    /// The drag has the values and the path of what was pressed, which fit no other subject.
    fn end_picture_drag(&mut self) {
        if let Some(Drag { kind: kind @ DragKind::Picture { .. }, .. }) = &mut self.drag {
            *kind = DragKind::Done;
        }
    }

    pub fn has_unwritten_changes(&self) -> bool {
        self.selection.as_ref().is_some_and(Selection::has_unwritten_changes)
    }

    pub fn drop_pose(&mut self) {
        let Some(selection) = &mut self.selection else { return };
        if selection.has_unwritten_changes() {
            self.notice = Some(Ok(DROPPED.into()));
        }
        selection.held = None;
    }

    /// A refusal also goes to the terminal, where it outlasts the next key.
    pub fn announce(&mut self, outcome: Result<String, Problem>) {
        if let Err(refusal) = &outcome {
            terminal::tell(refusal);
        }
        self.notice = Some(outcome);
    }

    /// After the last shape comes the window's own again.
    pub fn try_next_aspect(&mut self) {
        let next = self.tried_aspect.map_or(0, |index| index + 1);
        self.tried_aspect = (next < ASPECTS.len()).then_some(next);
    }

    pub fn name_of_tried_aspect(&self) -> Option<&'static str> {
        self.tried_aspect.map(|index| ASPECTS[index].0)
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
