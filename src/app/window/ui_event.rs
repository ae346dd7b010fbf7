//! From winit's events to what the user did.

use crate::model::{Point, xy};
use crate::present::{Button, Input};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

/// How far a touchpad scrolls for what a wheel does in one notch.
const PIXELS_A_NOTCH: f64 = 40.0;

const DIGITS: [[KeyCode; 2]; 9] = [
    [KeyCode::Digit1, KeyCode::Numpad1],
    [KeyCode::Digit2, KeyCode::Numpad2],
    [KeyCode::Digit3, KeyCode::Numpad3],
    [KeyCode::Digit4, KeyCode::Numpad4],
    [KeyCode::Digit5, KeyCode::Numpad5],
    [KeyCode::Digit6, KeyCode::Numpad6],
    [KeyCode::Digit7, KeyCode::Numpad7],
    [KeyCode::Digit8, KeyCode::Numpad8],
    [KeyCode::Digit9, KeyCode::Numpad9],
];

/// Something done with the mouse, a finger or the keyboard, before it is given a meaning.
#[derive(Clone, Copy)]
pub(in crate::app) enum UiEvent {
    Point(Point),
    /// The left button, or a finger.
    Button {
        down: bool,
    },
    /// A key, known by its position so that any layout works.
    Key {
        code: KeyCode,
        down: bool,
        repeat: bool,
        modifiers: ModifiersState,
    },
    /// Shift, Ctrl or the like has been pressed or released.
    Modifiers(ModifiersState),
    /// The wheel has turned upwards by so many notches.
    Wheel(f64),
    /// The focus or the touch was taken away.
    Cancel,
}

impl UiEvent {
    pub(super) fn switches_fullscreen(self) -> bool {
        let Self::Key { code, down: true, repeat: false, modifiers } = self else { return false };
        code == KeyCode::F11 || (modifiers.alt_key() && matches!(code, KeyCode::Enter | KeyCode::NumpadEnter))
    }

    /// What it means to someone who is watching.
    pub fn to_input(self) -> Option<Input> {
        match self {
            Self::Point(point) => Some(Input::Point(point)),
            Self::Button { down } => Some(Input::of_button(Button::Pointer, down)),
            Self::Wheel(notches) => Some(Input::Wheel(notches)),
            Self::Cancel => Some(Input::Cancel),
            Self::Modifiers(_) => None,
            Self::Key { code, down, repeat, .. } => match code {
                KeyCode::ArrowUp | KeyCode::ArrowLeft if down => Some(Input::Move(-1)),
                KeyCode::ArrowDown | KeyCode::ArrowRight if down => Some(Input::Move(1)),
                _ if repeat => None,
                KeyCode::Escape => Some(Input::of_button(Button::Escape, down)),
                _ if !down => None,
                KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Some(Input::Confirm),
                _ => DIGITS.iter().position(|keys| keys.contains(&code)).map(Input::Pick),
            },
        }
    }
}

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// The first finger down is the pointer; others are ignored.
    finger: Option<u64>,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Vec<UiEvent> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                vec![UiEvent::Modifiers(self.modifiers)]
            }
            WindowEvent::CursorMoved { position, .. } => vec![UiEvent::Point(xy(position.x, position.y))],
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                vec![UiEvent::Button { down: state.is_pressed() }]
            }
            WindowEvent::MouseWheel { delta, .. } => vec![UiEvent::Wheel(notches(*delta))],
            WindowEvent::Focused(false) => {
                // The finger may be lifted over another window, and then no other would ever count.
                self.finger = None;
                vec![UiEvent::Cancel]
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(event).into_iter().collect(),
            WindowEvent::Touch(touch) => self.touch(touch),
            _ => Vec::new(),
        }
    }

    fn key(&self, event: &KeyEvent) -> Option<UiEvent> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        Some(UiEvent::Key { code, down: event.state.is_pressed(), repeat: event.repeat, modifiers: self.modifiers })
    }

    fn touch(&mut self, touch: &Touch) -> Vec<UiEvent> {
        if self.finger.is_some_and(|finger| finger != touch.id) {
            return Vec::new();
        }
        let is_lifted = matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled);
        self.finger = if is_lifted { None } else { Some(touch.id) };

        let point = UiEvent::Point(xy(touch.location.x, touch.location.y));
        match touch.phase {
            TouchPhase::Started => vec![point, UiEvent::Button { down: true }],
            TouchPhase::Moved => vec![point],
            TouchPhase::Ended => vec![point, UiEvent::Button { down: false }],
            TouchPhase::Cancelled => vec![UiEvent::Cancel],
        }
    }
}

fn notches(delta: MouseScrollDelta) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches.into(),
        MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_NOTCH,
    }
}
