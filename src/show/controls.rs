//! The player's hands: presses and holds become commands.

use super::Show;
use crate::compose::{Frame, Ui};
use crate::model::{Millis, Point};
use crate::playback::{Command, Player};

const HOLD_TO_SKIP: Millis = Millis(1000.0);

/// What can be held to skip.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grip {
    /// The left button or a finger, which also clicks.
    Pointer,
    Key,
}

#[derive(Clone, Copy)]
pub(crate) enum Input {
    Point(Point),
    Press(Grip),
    Release(Grip),
    /// The window has lost the focus, or the touch was taken away: a hold ends, and is no click.
    Cancel,
    /// Enter: goes on from a line, or takes the option in focus.
    Confirm,
    /// Goes on from a line, and leaves a menu alone.
    Continue,
    /// An option, from 0.
    Pick(usize),
    /// Moves the focus down the menu by so many options.
    Move(isize),
    /// Scrolls the backlog up by so many lines, which opens it; scrolling past its end closes it.
    Scroll(f64),
}

#[derive(Default)]
pub(crate) struct Controls {
    pub ui: Ui,
    pointer: Point,
    /// With its fraction, since a touchpad scrolls by less than a line at a time.
    scrolled: f64,
    /// What is held, and for how long it has been while there was something to skip.
    held: Option<(Grip, Millis)>,
}

impl Controls {
    pub fn handle(&mut self, input: Input, frame: &Frame, show: &Show) -> Option<Command> {
        let options = show.player.offered_as_written().len();
        let option_at = |point| frame.options.iter().find(|(_, place)| place.contains(point)).map(|(index, _)| *index);
        match input {
            Input::Scroll(lines) => self.scroll(lines, show.backlog.len()),
            Input::Move(by) if self.ui.backlog.is_some() => self.scroll(-by as f64, show.backlog.len()),
            Input::Press(_) | Input::Confirm if self.ui.backlog.is_some() => self.scroll(f64::NEG_INFINITY, 0),
            Input::Pick(_) if self.ui.backlog.is_some() => {}
            Input::Point(point) => (self.pointer, self.ui.focus) = (point, option_at(point).unwrap_or(self.ui.focus)),
            Input::Press(grip) => self.held = self.held.or(Some((grip, Millis::ZERO))),
            Input::Release(grip) => {
                let released = self.held.take_if(|(held, _)| *held == grip).is_some();
                if released && grip == Grip::Pointer {
                    return option_at(self.pointer).map(Command::Choose).or_else(|| self.confirm(frame));
                }
            }
            Input::Cancel => self.held = None,
            Input::Confirm if options > 0 => return Some(Command::Choose(self.ui.focus)),
            Input::Confirm | Input::Continue => return self.confirm(frame),
            Input::Pick(index) => return Some(Command::Choose(index)),
            Input::Move(by) => {
                self.ui.focus = (self.ui.focus as isize + by).rem_euclid(options.max(1) as isize) as usize
            }
        }
        None
    }

    fn scroll(&mut self, by: f64, lines: usize) {
        self.scrolled = (self.scrolled + by).clamp(0.0, lines as f64);
        self.ui.backlog = (self.scrolled as usize).checked_sub(1);
    }

    fn confirm(&mut self, frame: &Frame) -> Option<Command> {
        self.ui.page += usize::from(frame.more_pages);
        (!frame.more_pages).then_some(Command::Confirm)
    }

    /// Lets real time pass, which may complete a hold.
    pub fn pass(&mut self, elapsed: Millis, player: &Player) -> Option<Command> {
        let can_skip = player.can_skip(true);
        if let Some((_, time)) = &mut self.held {
            *time = if can_skip { *time + elapsed } else { Millis::ZERO };
        }
        let completed = self.held.take_if(|(_, time)| HOLD_TO_SKIP.is_due(*time)).is_some();
        self.ui.hold = self.held.filter(|_| can_skip).map(|(_, time)| time / HOLD_TO_SKIP);
        completed.then_some(Command::Skip { gesture: true })
    }

    /// A new line or menu is on screen.
    pub fn turn_over(&mut self) {
        (self.ui.page, self.ui.focus) = (0, 0);
    }
}
