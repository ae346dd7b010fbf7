//! The player's hands: presses and holds become commands.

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
}

#[derive(Default)]
pub(crate) struct Controls {
    pub ui: Ui,
    pointer: Point,
    /// What is held, and for how long it has been while there was something to skip.
    held: Option<(Grip, Millis)>,
}

impl Controls {
    pub fn handle(&mut self, input: Input, frame: &Frame, options: usize) -> Option<Command> {
        let option_at = |point| frame.options.iter().find(|(_, place)| place.contains(point)).map(|(index, _)| *index);
        match input {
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
