//! Turning presses and holds into commands.

use crate::compose::{Interaction, SelectedLayer, Ui};
use crate::model::{Millis, Point};
use crate::playback::{Command, Player, SkipSource};
use crate::session::Session;

const HOLD_TO_SKIP: Millis = Millis(1000.0);

/// What can be held down to skip.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Button {
    /// The left mouse button or a finger, which also clicks.
    Pointer,
    Escape,
}

/// Something that the person who is watching does.
#[derive(Clone, Copy)]
pub(crate) enum Input {
    Point(Point),
    Press(Button),
    Release(Button),
    /// The window has lost the focus, or the touch was taken away: a hold ends, and is no click.
    Cancel,
    /// Enter: goes on from a line, or takes the option in focus.
    Confirm,
    /// Goes on from a line, and leaves a menu alone.
    Continue,
    /// Takes an option, counting from 0.
    Pick(usize),
    /// Moves the focus down the menu by so many options.
    Move(isize),
    /// Scrolls the backlog up by so many lines, which opens it; scrolling past its end closes it.
    Scroll(f64),
}

impl Input {
    pub fn of_button(button: Button, is_down: bool) -> Self {
        if is_down { Self::Press(button) } else { Self::Release(button) }
    }
}

/// The state of the controls, which is no part of the story.
#[derive(Default)]
pub(super) struct Controls {
    ui: Ui,
    pointer: Point,
    /// How far the backlog is scrolled, with its fraction, since a touchpad scrolls by less than a line at a time.
    scrolled_lines: f64,
    held: Option<HeldButton>,
}

#[derive(Clone, Copy)]
struct HeldButton {
    button: Button,
    /// How long it has been down while there was something to skip.
    time: Millis,
}

impl Controls {
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    pub fn select_layer(&mut self, layer: Option<SelectedLayer>) {
        self.ui.selected_layer = layer;
    }

    /// `on_screen` is what the person saw as they acted.
    pub fn handle(&mut self, input: Input, on_screen: &Interaction, session: &Session) -> Option<Command> {
        let option_count = session.player().offered_as_written().len();
        let backlog_lines = session.backlog().len();
        let backlog_is_open = self.ui.backlog.is_some();

        match input {
            Input::Scroll(lines) => self.scroll(lines, backlog_lines),
            Input::Move(by) if backlog_is_open => self.scroll(-by as f64, backlog_lines),
            Input::Press(_) | Input::Confirm if backlog_is_open => self.scroll(f64::NEG_INFINITY, backlog_lines),
            Input::Pick(_) if backlog_is_open => {}
            Input::Point(point) => self.point_at(point, on_screen),
            Input::Press(button) => self.held = self.held.or(Some(HeldButton { button, time: Millis::ZERO })),
            Input::Release(button) => return self.release(button, on_screen, session.now()),
            Input::Cancel => self.held = None,
            Input::Confirm if option_count > 0 => return Some(Command::Choose(self.ui.focus)),
            Input::Confirm | Input::Continue => return Some(confirmation(on_screen, session.now())),
            Input::Pick(index) => return Some(Command::Choose(index)),
            Input::Move(by) => self.move_focus(by, option_count),
        }
        None
    }

    fn scroll(&mut self, by: f64, backlog_lines: usize) {
        self.scrolled_lines = (self.scrolled_lines + by).clamp(0.0, backlog_lines as f64);
        self.ui.backlog = (self.scrolled_lines as usize).checked_sub(1);
    }

    fn point_at(&mut self, point: Point, on_screen: &Interaction) {
        self.pointer = point;
        if let Some(option) = on_screen.option_at(point) {
            self.ui.focus = option;
        }
    }

    fn move_focus(&mut self, by: isize, option_count: usize) {
        let moved = self.ui.focus as isize + by;
        self.ui.focus = moved.rem_euclid(option_count.max(1) as isize) as usize;
    }

    fn release(&mut self, button: Button, on_screen: &Interaction, now: Millis) -> Option<Command> {
        self.held.take_if(|held| held.button == button)?;
        if button != Button::Pointer {
            return None;
        }
        Some(on_screen.option_at(self.pointer).map_or_else(|| confirmation(on_screen, now), Command::Choose))
    }

    /// Lets real time pass, which may complete a hold.
    pub fn pass(&mut self, elapsed: Millis, player: &Player) -> Option<Command> {
        self.ui.skip_progress = None;
        let held = self.held.as_mut()?;
        if !player.can_skip(SkipSource::Gesture) {
            held.time = Millis::ZERO;
            return None;
        }

        held.time = held.time + elapsed;
        if HOLD_TO_SKIP.is_due(held.time) {
            self.held = None;
            return Some(Command::Skip(SkipSource::Gesture));
        }
        self.ui.skip_progress = Some(held.time / HOLD_TO_SKIP);
        None
    }

    /// Goes to the first option, for a menu that is new on screen.
    pub fn reset_focus(&mut self) {
        self.ui.focus = 0;
    }
}

fn confirmation(on_screen: &Interaction, now: Millis) -> Command {
    match on_screen.next_page {
        Some(page) if page.reached_at.is_due(now) => Command::TurnPage { first_byte: page.first_byte },
        _ => Command::Confirm,
    }
}
