//! The artist's keys and mouse.

use super::{Studio, posing};
use crate::app::window::Gesture;
use crate::model::{Entry, Millis, Point, Size, xy};
use crate::show::{self, Grip, Input, Needs, Programme, Show, Theatre};
use crate::source::{Problem, Problems};
use std::sync::Arc;
use winit::keyboard::{KeyCode, ModifiersState};

pub(super) const SHAPES: [(&str, Size); 4] =
    [("16:9", xy(16.0, 9.0)), ("21:9", xy(21.0, 9.0)), ("4:3", xy(4.0, 3.0)), ("9:16", xy(9.0, 16.0))];
const A_FRAME: Millis = Millis(1000.0 / 30.0);
/// A press that moves fewer pixels than this is a click.
const SLOP: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Drag {
    on_timeline: bool,
    /// Where it was pressed, until it has moved.
    pressed_at: Option<Point>,
    was_paused: bool,
}

impl Studio<'_> {
    /// Tells whether the gesture was the artist's, rather than one for the story.
    pub(super) fn handle(&mut self, theatre: &mut Theatre, gesture: Gesture) -> bool {
        match gesture {
            Gesture::Key { code, down: true, repeat, modifiers } => self.key(theatre, code, repeat, modifiers),
            Gesture::Point(point) => self.point(theatre, point),
            Gesture::Button { down: true } => self.press(theatre),
            Gesture::Button { down: false } | Gesture::Cancel => self.release(theatre),
            Gesture::Wheel(notches) => {
                theatre.paused
                    && self
                        .posing
                        .adjust(&self.transport.layers, theatre, Point::default(), 1.05_f64.powf(notches))
                        .is_some()
            }
            Gesture::Key { .. } => false,
        }
    }

    fn press(&mut self, theatre: &mut Theatre) -> bool {
        let on_timeline = self.places.whole.contains(self.pointer);
        self.drag = (on_timeline || theatre.paused).then_some(Drag {
            on_timeline,
            pressed_at: Some(self.pointer),
            was_paused: theatre.paused,
        });
        self.notice = None;
        if on_timeline {
            let bar = self.places.bars.iter().find(|(_, place)| place.contains(self.pointer)).map(|(index, _)| *index);
            (self.posing.selected, self.posing.pose, theatre.paused) = (bar.or(self.posing.selected), None, true);
            // A layer that is on screen is selected without leaving the moment.
            if bar.and_then(|bar| self.transport.layers.get(bar)?.time(theatre)).is_none() {
                self.scrub_to = Some(self.places.time_at(self.pointer.x));
            }
        }
        self.drag.is_some()
    }

    fn point(&mut self, theatre: &mut Theatre, point: Point) -> bool {
        let last = std::mem::replace(&mut self.pointer, point);
        let Some(drag) =
            self.drag.as_mut().filter(|drag| drag.pressed_at.is_none_or(|start| (point - start).length() >= SLOP))
        else {
            return false;
        };
        let from = drag.pressed_at.take().unwrap_or(last);
        match drag.on_timeline {
            true => self.scrub_to = Some(self.places.time_at(point.x)),
            false => _ = self.posing.adjust(&self.transport.layers, theatre, point - from, 1.0),
        }
        true
    }

    fn release(&mut self, theatre: &mut Theatre) -> bool {
        let Some(drag) = self.drag.take() else { return false };
        theatre.paused = drag.was_paused || self.transport.ended;
        if !drag.on_timeline && drag.pressed_at.is_some() && !self.transport.ended {
            // It was a click after all.
            [Input::Press(Grip::Pointer), Input::Release(Grip::Pointer)]
                .into_iter()
                .for_each(|input| theatre.input(input));
        }
        true
    }

    fn key(&mut self, theatre: &mut Theatre, code: KeyCode, repeat: bool, modifiers: ModifiersState) -> bool {
        let now = theatre.show.as_ref().map_or(Millis::ZERO, Show::now);
        let toggled = |mark: Option<Millis>| (mark != Some(now)).then_some(now);
        self.notice.take_if(|_| !repeat);
        match code {
            KeyCode::ArrowLeft | KeyCode::ArrowRight => {
                let step = if modifiers.shift_key() { Millis(1000.0) } else { A_FRAME };
                self.transport.seek(
                    theatre,
                    if code == KeyCode::ArrowLeft { now - step } else { now + step },
                    modifiers.shift_key(),
                );
                (theatre.paused, self.posing.pose) = (theatre.paused || !modifiers.shift_key(), None);
            }
            _ if repeat => return false,
            KeyCode::KeyP if !self.transport.ended => theatre.paused = !theatre.paused,
            KeyCode::KeyP | KeyCode::Home => self.turn_page(theatre, 0),
            KeyCode::PageUp => self.turn_page(theatre, -1),
            KeyCode::PageDown => self.turn_page(theatre, 1),
            KeyCode::KeyI => {
                (self.transport.loop_from, self.transport.loop_to) =
                    (toggled(self.transport.loop_from), self.transport.loop_to.filter(|to| *to > now))
            }
            KeyCode::KeyO => {
                (self.transport.loop_to, self.transport.loop_from) =
                    (toggled(self.transport.loop_to), self.transport.loop_from.filter(|from| *from < now))
            }
            KeyCode::KeyS if self.posing.selected.is_none() => self.announce(Err(posing::no_layer())),
            KeyCode::KeyS => self.posing.solo = !self.posing.solo,
            KeyCode::BracketLeft => self.write_pose(theatre, "from"),
            KeyCode::BracketRight => self.write_pose(theatre, "to"),
            KeyCode::KeyZ if modifiers.control_key() || modifiers.super_key() => {
                let undone = self.posing.undo();
                self.announce(undone);
            }
            KeyCode::KeyA => {
                self.shape.0 = Some(self.shape.0.map_or(0, |shape| shape + 1)).filter(|shape| *shape < SHAPES.len());
                theatre.projector.composer.look.aspect = self.shape.0.map(|shape| SHAPES[shape].1).or(self.shape.1);
            }
            KeyCode::KeyH => self.hidden = !self.hidden,
            KeyCode::F1 => (self.helping, self.hidden) = (!self.helping || self.hidden, false),
            _ => return false,
        }
        true
    }

    /// Loads the file again at once, or a second pose that follows quickly would find it changed meanwhile.
    fn write_pose(&mut self, theatre: &mut Theatre, key: &str) {
        let (written, pose) = (self.posing.write(key, &self.transport.layers, theatre), self.posing.pose);
        if written.as_ref().is_ok_and(|file| self.project.load_changes(std::slice::from_ref(file), theatre)) {
            self.after_reload(theatre);
            self.posing.pose = pose;
        }
        self.announce(written.map(|file| format!("wrote `{key}` to {}; Ctrl+Z takes it back", file.display())));
    }

    /// Starts the present entry afresh, or with a `step` of 1 or -1 the next one that way which can run.
    fn turn_page(&mut self, theatre: &mut Theatre, step: isize) {
        let Some(programme) = theatre.show.as_ref().map(|show| show.programme.clone()) else { return };
        let entries: Vec<_> = programme.library.entries().collect();
        let present = entries.iter().position(|other| Arc::ptr_eq(other, &programme.entry)).unwrap_or_default();
        let count = entries.len() as isize;
        for turns in 1..=if step == 0 { count.min(1) } else { count } {
            match start(&programme, entries[(present as isize + turns * step).rem_euclid(count) as usize]) {
                Ok(show) => return self.begin(theatre, show, step != 0),
                Err(Problems(problems)) => {
                    problems.into_iter().filter(Problem::is_error).take(3).for_each(|error| self.announce(Err(error)));
                }
            }
        }
    }

    fn begin(&mut self, theatre: &mut Theatre, show: Show, is_another: bool) {
        let paused = !std::mem::take(&mut self.transport.ended) && theatre.paused;
        theatre.present(show);
        (theatre.paused, self.posing.pose) = (paused, None);
        if is_another {
            (self.posing.selected, self.posing.solo) = (None, false);
            (self.transport.loop_from, self.transport.loop_to) = (None, None);
        }
        self.project.reconsider(theatre);
    }
}

/// The entry that is playing starts again even while one of its pictures is being saved.
fn start(present: &Programme, entry: &Arc<Entry>) -> Result<Show, Problems> {
    if !Arc::ptr_eq(entry, &present.entry) {
        show::preflight(&present.library, entry, Needs::EVERYTHING)?;
    }
    Ok(Show::start(present.afresh(entry.clone()))?.0)
}
