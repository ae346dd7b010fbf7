//! The keys and the pointer that a game passes on. It tells how they stand, perhaps every frame, not what changed.

use super::{Button, Input, Presenter};
use crate::model::Point;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Up,
    Down,
    Enter,
    Escape,
    Backlog,
}

impl Key {
    pub const NAMES: [(&str, Self); 5] = [
        ("up", Self::Up),
        ("down", Self::Down),
        ("enter", Self::Enter),
        ("escape", Self::Escape),
        ("backlog", Self::Backlog),
    ];

    /// What the key does as it goes down, or comes up.
    fn to_input(self, down: bool) -> Option<Input> {
        match self {
            Self::Escape => Some(Input::of_button(Button::Escape, down)),
            _ if !down => None,
            Self::Up => Some(Input::Move(-1)),
            Self::Down => Some(Input::Move(1)),
            Self::Enter => Some(Input::Confirm),
            Self::Backlog => Some(Input::Scroll(1.0)),
        }
    }
}

#[derive(Default)]
pub(crate) struct GameInput {
    pointer_is_down: bool,
    keys_down: HashSet<Key>,
    /// Those of them that have been told of while nothing played, such as the one that opens a dialogue.
    keys_down_while_idle: HashSet<Key>,
}

impl GameInput {
    pub fn pointer(&mut self, at: Point, down: bool, presenter: &mut Presenter) {
        let has_changed = std::mem::replace(&mut self.pointer_is_down, down) != down;
        if presenter.is_paused() {
            return;
        }

        presenter.input(Input::Point(at));
        if has_changed {
            presenter.input(Input::of_button(Button::Pointer, down));
        }
    }

    pub fn key(&mut self, key: Key, down: bool, presenter: &mut Presenter) {
        let has_changed = if down { self.keys_down.insert(key) } else { self.keys_down.remove(&key) };
        if !down {
            self.keys_down_while_idle.remove(&key);
        } else if !presenter.is_playing() {
            self.keys_down_while_idle.insert(key);
        }

        let acts = has_changed && presenter.is_playing() && !presenter.is_paused();
        if let Some(input) = key.to_input(down).filter(|_| acts) {
            presenter.input(input);
        }
    }

    /// A game that passes keys on only during a session never tells of the release of the one that ended the last.
    pub fn note_start(&mut self) {
        self.keys_down = std::mem::take(&mut self.keys_down_while_idle);
    }
}
