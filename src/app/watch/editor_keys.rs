//! The artist's keys.

use super::editor::{Drag, DragKind, Editor};
use super::keying::{PoseEnd, no_layer};
use crate::loading::{self, Needs};
use crate::model::{Entry, Millis, Subject};
use crate::present::{Presenter, StartClock};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::{Problem, Problems};
use std::sync::Arc;
use winit::keyboard::{KeyCode, ModifiersState};

const A_FRAME: Millis = Millis(1000.0 / 30.0);
const A_SECOND: Millis = Millis(1000.0);
/// How many of an entry's errors are told, when it cannot be started.
const ERRORS_TOLD: usize = 3;

#[derive(Clone, Copy)]
enum Direction {
    Back,
    Forward,
}

impl Direction {
    fn sign(self) -> isize {
        match self {
            Self::Back => -1,
            Self::Forward => 1,
        }
    }
}

impl Editor {
    /// Tells whether the key was the artist's. The others are for the story.
    pub(super) fn key(
        &mut self,
        presenter: &mut Presenter,
        code: KeyCode,
        repeat: bool,
        modifiers: ModifiersState,
    ) -> bool {
        if !repeat {
            self.notice = None;
        }
        let has_shift = modifiers.shift_key();
        let has_control = modifiers.control_key() || modifiers.super_key();
        let story_waits = presenter.session().is_some_and(|session| session.player().waiting().is_some());
        let is_retiming = matches!(self.drag, Some(Drag { kind: DragKind::Retime(_), .. }));

        match code {
            KeyCode::Escape if !repeat => return self.let_go(presenter),
            // The bar in hand is of the file and the cutscene as they were at the press.
            _ if is_retiming => {}
            KeyCode::ArrowLeft => self.step(presenter, Direction::Back, has_shift),
            KeyCode::ArrowRight => self.step(presenter, Direction::Forward, has_shift),
            _ if repeat => return false,
            KeyCode::Space if story_waits && !self.time_controls.is_at_end() => return false,
            KeyCode::Space | KeyCode::KeyP if !self.time_controls.is_at_end() => {
                presenter.set_paused(!presenter.is_paused());
            }
            KeyCode::Space | KeyCode::KeyP | KeyCode::Home => self.restart(presenter),
            KeyCode::End => self.time_controls.seek_answering(presenter, self.panel.timeline.length),
            KeyCode::Comma => self.go_to_key(presenter, Direction::Back),
            KeyCode::Period => self.go_to_key(presenter, Direction::Forward),
            KeyCode::PageUp => self.start_neighbour(presenter, Direction::Back),
            KeyCode::PageDown => self.start_neighbour(presenter, Direction::Forward),
            KeyCode::KeyI => self.time_controls.toggle_loop_start(presenter.now()),
            KeyCode::KeyO => self.time_controls.toggle_loop_end(presenter.now()),

            KeyCode::KeyC => self.select_camera(presenter),
            KeyCode::KeyG => self.select_group(presenter),
            KeyCode::KeyS if has_control => self.announce(Ok("every write is saved at once".into())),
            KeyCode::KeyS => self.toggle_solo(),
            KeyCode::KeyK => self.write_pose(has_shift, presenter),
            KeyCode::KeyE => self.ease_key(presenter),
            KeyCode::Delete | KeyCode::Backspace => self.remove_key(presenter),
            KeyCode::BracketLeft => self.write_pose_end(PoseEnd::From, presenter),
            KeyCode::BracketRight => self.write_pose_end(PoseEnd::To, presenter),
            KeyCode::KeyZ if has_control && !has_shift => self.undo(presenter),
            KeyCode::KeyZ | KeyCode::KeyY if has_control => self.redo(presenter),

            KeyCode::KeyA => self.try_next_aspect(),
            KeyCode::KeyL => self.try_next_language(presenter),
            KeyCode::KeyH => self.is_hidden = !self.is_hidden,
            KeyCode::F1 => {
                self.shows_help = !self.shows_help || self.is_hidden;
                self.is_hidden = false;
            }
            _ => return false,
        }
        true
    }

    /// Steps a frame and pauses; or steps a second, and answers what waits on the way.
    fn step(&mut self, presenter: &mut Presenter, direction: Direction, is_a_second: bool) {
        let sign = direction.sign() as f64;
        if is_a_second {
            self.time_controls.seek_answering(presenter, presenter.now() + A_SECOND * sign);
        } else {
            self.time_controls.seek(presenter, presenter.now() + A_FRAME * sign);
            presenter.set_paused(true);
        }
    }

    /// Goes to a key or an end of what is selected; with nothing selected, of any bar.
    fn go_to_key(&mut self, presenter: &mut Presenter, direction: Direction) {
        let selected = self.selection.as_ref().map(|selection| &selection.subject);
        let rows = self.panel.timeline.rows.iter().filter(|row| selected.is_none() || row.subject.as_ref() == selected);
        let times = rows.flat_map(|row| &row.bars).flat_map(|bar| bar.times());

        let now = presenter.now().whole();
        let nearest = match direction {
            Direction::Back => times.filter(|time| time.whole() < now).reduce(Millis::max),
            Direction::Forward => times.filter(|time| time.whole() > now).reduce(Millis::min),
        };
        if let Some(time) = nearest {
            self.time_controls.seek_answering(presenter, time);
            presenter.set_paused(true);
        }
        if let Some(selection) = &mut self.selection {
            selection.key = None;
        }
    }

    /// Selects the camera that moves the selected layer; from a group's camera, the one around that.
    fn select_camera(&mut self, presenter: &Presenter) {
        if self.shown.is_none() {
            return self.announce(Err(no_layer()));
        }
        let camera = match self.selection.as_ref().map(|selection| &selection.subject.path[..]) {
            None => Some(Subject::camera(&[])),
            Some(path) => path.split_last().map(|(_, parent)| Subject::camera(parent)),
        };
        self.select(camera, true, presenter);
    }

    /// A figure is often a group of parts, and a click selects only one of those.
    fn select_group(&mut self, presenter: &Presenter) {
        let path = self.selection.as_ref().map(|selection| selection.subject.parent_path());
        match path.filter(|path| !path.is_empty()).map(Subject::layer) {
            Some(group) => self.select(Some(group), true, presenter),
            None => self.announce(Ok("nothing in a group is selected".into())),
        }
    }

    fn toggle_solo(&mut self) {
        match self.selection.as_mut().filter(|selection| !selection.subject.path.is_empty()) {
            Some(selection) => selection.is_solo = !selection.is_solo,
            None => self.announce(Err(no_layer())),
        }
    }

    /// Lets go of a drag or a change, or else of the selection, and tells whether there was any.
    fn let_go(&mut self, presenter: &mut Presenter) -> bool {
        let was_dragging = self.cancel_drag(presenter);
        let Some(selection) = &self.selection else { return was_dragging };
        if was_dragging || selection.held.is_some() {
            self.drop_pose();
        } else {
            self.select(None, false, presenter);
        }
        true
    }

    /// The entry is not checked again, so it starts even while one of its pictures is being saved.
    fn restart(&mut self, presenter: &mut Presenter) {
        let Some(session) = presenter.session() else { return };
        match Session::start(session.setup().restarted()) {
            Ok(session) => self.begin(presenter, session),
            Err(problems) => self.announce_errors(problems),
        }
    }

    /// Starts the next entry that way which can run.
    fn start_neighbour(&mut self, presenter: &mut Presenter, direction: Direction) {
        let Some(setup) = presenter.session().map(|session| session.setup().restarted()) else { return };
        let entries: Vec<_> = setup.library.entries().collect();
        let current = entries.iter().position(|entry| Arc::ptr_eq(entry, &setup.entry)).unwrap_or_default();

        let count = entries.len() as isize;
        for distance in 1..=count {
            let index = (current as isize + distance * direction.sign()).rem_euclid(count);
            match start_entry(&setup, entries[index as usize]) {
                Ok(session) => {
                    self.panel.view.show_whole();
                    self.time_controls.clear_loop();
                    return self.begin(presenter, session);
                }
                Err(problems) => self.announce_errors(problems),
            }
        }
    }

    /// Goes on in the next language that can be used.
    fn try_next_language(&mut self, presenter: &mut Presenter) {
        let languages = match self.reloader.other_languages() {
            Ok(languages) => languages,
            Err(refusal) => return self.announce(Err(refusal)),
        };

        for language in languages {
            match self.reloader.change_language(language.as_ref(), presenter) {
                Ok(()) => {
                    let name = language.map_or("the script's own".into(), |language| language.to_string());
                    self.notice.get_or_insert(Ok(format!("language: {name}")));
                    return self.after_reload(presenter);
                }
                Err(problems) => self.announce_errors(problems),
            }
        }
    }

    fn announce_errors(&mut self, Problems(problems): Problems) {
        for error in problems.into_iter().filter(Problem::is_error).take(ERRORS_TOLD) {
            self.announce(Err(error));
        }
    }

    fn begin(&mut self, presenter: &mut Presenter, session: Session) {
        let stays_paused = presenter.is_paused() && !self.time_controls.is_at_end();
        let mut driver = Driver::new(session, None);
        driver.begin_outline();
        presenter.start(driver, StartClock::AtFirstPicture);
        presenter.set_paused(stays_paused);

        self.time_controls.leave_end();
        self.reloader.note_new_session(presenter);
    }
}

fn start_entry(current: &SessionSetup, entry: &Arc<Entry>) -> Result<Session, Problems> {
    if Arc::ptr_eq(entry, &current.entry) {
        return Session::start(current.clone());
    }
    let checked = loading::preflight(&current.library, entry, Needs::EVERYTHING)?;
    Session::start(current.with_entry(checked))
}
