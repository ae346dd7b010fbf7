//! The artist's keys and mouse.

use super::editor::{Drag, Editor};
use super::posing;
use crate::app::window::UiEvent;
use crate::format::PoseEnd;
use crate::loading::{self, Needs};
use crate::model::{Entry, Millis, Point};
use crate::present::{Button, Input, Presenter, StartClock};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::{Problem, Problems};
use std::sync::Arc;
use winit::keyboard::{KeyCode, ModifiersState};

const A_FRAME: Millis = Millis(1000.0 / 30.0);
const A_SECOND: Millis = Millis(1000.0);
/// A press that moves fewer pixels than this is a click.
const SHORTEST_DRAG: f64 = 4.0;
const ZOOM_A_NOTCH: f64 = 1.05;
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
    /// Acts on an event that is the artist's, and tells whether it was. The others are for the story.
    pub(super) fn takes(&mut self, presenter: &mut Presenter, event: UiEvent) -> bool {
        match event {
            UiEvent::Key { code, down: true, repeat, modifiers } => self.key(presenter, code, repeat, modifiers),
            UiEvent::Key { .. } => false,
            UiEvent::Point(point) => self.point(presenter, point),
            UiEvent::Button { down: true } => self.press(presenter),
            UiEvent::Button { down: false } | UiEvent::Cancel => self.release(presenter),
            UiEvent::Wheel(notches) => self.wheel(presenter, notches),
        }
    }

    fn press(&mut self, presenter: &mut Presenter) -> bool {
        let is_on_timeline = self.timeline_places.whole.contains(self.pointer);
        let was_paused = presenter.is_paused();
        let drag = Drag { is_on_timeline, pressed_at: Some(self.pointer), was_paused };
        self.drag = (is_on_timeline || was_paused).then_some(drag);
        self.notice = None;

        if is_on_timeline {
            self.press_timeline(presenter);
        }
        self.drag.is_some()
    }

    fn press_timeline(&mut self, presenter: &mut Presenter) {
        let bar = self.timeline_places.layer_bar_at(self.pointer);
        if let Some(bar) = bar {
            self.posing.select(bar);
        }
        self.posing.drop_pose();
        presenter.set_paused(true);

        // A layer that is on screen is selected without leaving the moment.
        let layer = bar.and_then(|bar| self.time_controls.layers().get(bar));
        if layer.and_then(|layer| layer.time_on_screen(presenter)).is_none() {
            self.scrub_to = Some(self.timeline_places.time_at(self.pointer.x));
        }
    }

    fn point(&mut self, presenter: &Presenter, point: Point) -> bool {
        let last = std::mem::replace(&mut self.pointer, point);
        let Some(drag) = &mut self.drag else { return false };
        if drag.pressed_at.is_some_and(|start| (point - start).length() < SHORTEST_DRAG) {
            return false;
        }

        let from = drag.pressed_at.take().unwrap_or(last);
        if drag.is_on_timeline {
            self.scrub_to = Some(self.timeline_places.time_at(point.x));
        } else {
            self.posing.adjust(self.time_controls.layers(), presenter, point - from, 1.0);
        }
        true
    }

    fn release(&mut self, presenter: &mut Presenter) -> bool {
        let Some(drag) = self.drag.take() else { return false };
        presenter.set_paused(drag.was_paused || self.time_controls.is_at_end());

        let was_a_click = !drag.is_on_timeline && drag.pressed_at.is_some();
        if was_a_click && !self.time_controls.is_at_end() {
            presenter.input_from_person(Input::Press(Button::Pointer));
            presenter.input_from_person(Input::Release(Button::Pointer));
        }
        true
    }

    fn wheel(&mut self, presenter: &Presenter, notches: f64) -> bool {
        let zoom = ZOOM_A_NOTCH.powf(notches);
        presenter.is_paused() && self.posing.adjust(self.time_controls.layers(), presenter, Point::default(), zoom)
    }

    fn key(&mut self, presenter: &mut Presenter, code: KeyCode, repeat: bool, modifiers: ModifiersState) -> bool {
        if !repeat {
            self.notice = None;
        }

        match code {
            KeyCode::ArrowLeft => self.step(presenter, Direction::Back, modifiers),
            KeyCode::ArrowRight => self.step(presenter, Direction::Forward, modifiers),
            _ if repeat => return false,
            KeyCode::KeyP if !self.time_controls.is_at_end() => presenter.set_paused(!presenter.is_paused()),
            KeyCode::KeyP | KeyCode::Home => self.restart(presenter),
            KeyCode::PageUp => self.start_neighbour(presenter, Direction::Back),
            KeyCode::PageDown => self.start_neighbour(presenter, Direction::Forward),
            KeyCode::KeyI => self.time_controls.toggle_loop_start(presenter.now()),
            KeyCode::KeyO => self.time_controls.toggle_loop_end(presenter.now()),
            KeyCode::KeyS if self.posing.selected().is_none() => self.announce(Err(posing::no_layer())),
            KeyCode::KeyS => self.posing.toggle_solo(),
            KeyCode::BracketLeft => self.write_pose(presenter, PoseEnd::From),
            KeyCode::BracketRight => self.write_pose(presenter, PoseEnd::To),
            KeyCode::KeyZ if modifiers.control_key() || modifiers.super_key() => {
                let undone = self.posing.undo();
                self.announce(undone);
            }
            KeyCode::KeyA => self.try_next_aspect(presenter),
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

    /// Steps a frame and pauses; with Shift, steps a second and answers what waits on the way.
    fn step(&mut self, presenter: &mut Presenter, direction: Direction, modifiers: ModifiersState) {
        let sign = direction.sign() as f64;
        if modifiers.shift_key() {
            self.time_controls.seek_answering(presenter, presenter.now() + A_SECOND * sign);
        } else {
            self.time_controls.seek(presenter, presenter.now() + A_FRAME * sign);
            presenter.set_paused(true);
        }
        self.posing.drop_pose();
    }

    fn write_pose(&mut self, presenter: &mut Presenter, end: PoseEnd) {
        let pose = self.posing.unsaved_pose();
        let file = match self.posing.write(end, self.time_controls.layers(), presenter) {
            Ok(file) => file,
            Err(refusal) => return self.announce(Err(refusal)),
        };

        // It is loaded again at once, or a second pose that follows quickly would find it changed meanwhile.
        if self.reloader.load_changes(&[file.clone()].into(), presenter) {
            self.after_reload(presenter);
            self.posing.restore_pose(pose);
        }
        self.announce(Ok(format!("wrote `{}` to {}; Ctrl+Z takes it back", end.key(), file.display())));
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
                    self.posing.deselect();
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
        presenter.start(Driver::new(session, None), StartClock::AtFirstPicture);
        presenter.set_paused(stays_paused);

        self.time_controls.leave_end();
        self.posing.drop_pose();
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
