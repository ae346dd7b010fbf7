//! Turning presses and holds into commands.

use crate::compose::{EditedShot, Interaction, MenuArrow, MenuPosition, Ui};
use crate::model::{Millis, Point, SkipGesture};
use crate::playback::{Command, Player, SkipSource};
use crate::session::Session;

const HOLD_TO_SKIP: Millis = Millis(1000.0);
/// How long a new menu takes nothing from a person, who may still be hurrying through the lines before it.
const TIME_TO_SEE_A_MENU: Millis = Millis(250.0);
/// A wheel that spins on past the top of a menu opens the backlog only after it has rested this long.
const WHEEL_REST: Millis = Millis(1000.0);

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
    /// The wheel has turned upwards by so many notches. It scrolls a long menu, or else the backlog.
    Wheel(f64),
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
    /// The part of a notch by which the wheel has turned down a menu, and which has not moved it yet.
    spare_notch: f64,
    held: Option<HeldButton>,
    /// The real time that has passed. It goes on while the story is paused.
    clock: Millis,
    /// When the latest menu has been on screen for long enough to be seen.
    menu_is_seen_at: Millis,
    /// Until when the wheel belongs to the menu.
    wheel_rests_at: Millis,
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

    pub fn set_edited_shot(&mut self, edited: Option<EditedShot>) {
        self.ui.edited = edited;
    }

    /// Puts the menu and the backlog as a saved state has them, as far as the session still has that much.
    pub fn restore(&mut self, menu: MenuPosition, backlog: Option<usize>, session: &Session) {
        if menu.focus.max(menu.first_shown) < session.player().offered_as_written().len() {
            self.ui.menu = menu;
        }
        if let Some(scrolled) = backlog {
            self.scroll(scrolled as f64 + 1.0, session.backlog().len());
        }
    }

    /// What is left of a person's input, who may not have seen the menu that has just opened.
    pub fn held_back(&self, input: Input, player: &Player) -> Option<Input> {
        let is_menu_new = self.clock < self.menu_is_seen_at && !player.offered_as_written().is_empty();
        match input {
            _ if !is_menu_new => Some(input),
            Input::Point(_) => Some(input),
            Input::Release(_) | Input::Cancel => Some(Input::Cancel),
            _ => None,
        }
    }

    /// `on_screen` is what the person saw as they acted.
    pub fn handle(
        &mut self,
        input: Input,
        on_screen: &Interaction,
        session: &Session,
        skip_gesture: SkipGesture,
    ) -> Option<Command> {
        let option_count = session.player().offered_as_written().len();
        let backlog_lines = session.backlog().len();
        let backlog_is_open = self.ui.backlog.is_some();
        if let Some(shown) = on_screen.shown_options() {
            self.ui.menu.first_shown = shown.start;
        }

        match input {
            Input::Wheel(notches) if self.is_wheel_for_menu(notches, on_screen) => {
                self.scroll_menu(-notches, option_count)
            }
            Input::Scroll(lines) | Input::Wheel(lines) => self.scroll(lines, backlog_lines),
            Input::Move(by) if backlog_is_open => self.scroll(-by as f64, backlog_lines),
            Input::Press(_) | Input::Confirm if backlog_is_open => self.close_backlog(),
            Input::Pick(_) if backlog_is_open => {}
            Input::Point(point) => self.point_at(point, on_screen),
            Input::Press(Button::Escape) if skip_gesture == SkipGesture::Press => {
                return Some(Command::Skip(SkipSource::Gesture));
            }
            Input::Press(button) => self.held = self.held.or(Some(HeldButton { button, time: Millis::ZERO })),
            Input::Release(button) => return self.release(button, on_screen, session.now()),
            Input::Cancel => self.held = None,
            Input::Confirm if option_count > 0 => return Some(Command::Choose(self.ui.menu.focus)),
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

    pub fn close_backlog(&mut self) {
        self.scroll(f64::NEG_INFINITY, 0);
    }

    fn is_wheel_for_menu(&self, notches: f64, on_screen: &Interaction) -> bool {
        let is_past_the_top = notches > 0.0 && self.ui.menu == MenuPosition::default();
        on_screen.has_scrolling_menu() && (!is_past_the_top || self.clock < self.wheel_rests_at)
    }

    /// The focus moves with the options, and at either end goes on alone.
    fn scroll_menu(&mut self, notches_down: f64, option_count: usize) {
        let notches = self.spare_notch + notches_down;
        self.spare_notch = notches.fract();
        self.wheel_rests_at = self.clock + WHEEL_REST;

        let moved = |index: usize| index.saturating_add_signed(notches as isize).min(option_count.saturating_sub(1));
        let MenuPosition { focus, first_shown } = self.ui.menu;
        self.ui.menu = MenuPosition { focus: moved(focus), first_shown: moved(first_shown) };
    }

    /// Shows the options that come next in the arrow's direction.
    fn turn_menu_page(&mut self, arrow: MenuArrow, on_screen: &Interaction) {
        let Some(shown) = on_screen.shown_options() else { return };
        self.ui.menu = match arrow {
            MenuArrow::Up => MenuPosition { focus: shown.start.saturating_sub(1), first_shown: 0 },
            MenuArrow::Down => MenuPosition { focus: shown.end, first_shown: shown.end },
        };
    }

    fn point_at(&mut self, point: Point, on_screen: &Interaction) {
        self.pointer = point;
        if let Some(option) = on_screen.option_at(point) {
            self.ui.menu.focus = option;
        }
    }

    fn move_focus(&mut self, by: isize, option_count: usize) {
        let moved = self.ui.menu.focus as isize + by;
        self.ui.menu.focus = moved.rem_euclid(option_count.max(1) as isize) as usize;
    }

    fn release(&mut self, button: Button, on_screen: &Interaction, now: Millis) -> Option<Command> {
        self.held.take_if(|held| held.button == button)?;
        if button != Button::Pointer {
            return None;
        }

        if let Some(option) = on_screen.option_at(self.pointer) {
            return Some(Command::Choose(option));
        }
        if let Some(arrow) = on_screen.arrow_at(self.pointer) {
            self.turn_menu_page(arrow, on_screen);
            return None;
        }
        Some(confirmation(on_screen, now))
    }

    /// Notes the real time for which the last frame has been on screen.
    pub fn note_time_on_screen(&mut self, elapsed: Millis) {
        self.clock = self.clock + elapsed;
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

    /// Goes to the first option, for a menu that is new on screen. A click that began before it is none.
    pub fn note_new_menu(&mut self) {
        self.ui.menu = MenuPosition::default();
        self.spare_notch = 0.0;
        self.menu_is_seen_at = self.clock + TIME_TO_SEE_A_MENU;
        self.held.take_if(|held| held.button == Button::Pointer);
    }
}

fn confirmation(on_screen: &Interaction, now: Millis) -> Command {
    match on_screen.next_page {
        Some(page) if page.reached_at.is_due(now) => Command::TurnPage { first_byte: page.first_byte },
        _ => Command::Confirm,
    }
}
