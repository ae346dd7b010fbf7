//! From winit's events to what the user did.

use crate::model::{Point, xy};
use crate::show::{Grip, Input};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

#[derive(Clone, Copy)]
pub(in crate::app) enum Gesture {
    Point(Point),
    /// The left button, or a finger.
    Button {
        down: bool,
    },
    /// By its position, so that any layout works.
    Key {
        code: KeyCode,
        down: bool,
        repeat: bool,
        modifiers: ModifiersState,
    },
    /// In notches, upwards.
    Wheel(f64),
    Cancel,
}

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// The first finger down is the pointer; others are ignored.
    finger: Option<u64>,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Vec<Gesture> {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                Vec::new()
            }
            WindowEvent::CursorMoved { position, .. } => vec![Gesture::Point(xy(position.x, position.y))],
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                vec![Gesture::Button { down: state.is_pressed() }]
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                vec![Gesture::Wheel(notches.into())]
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                vec![Gesture::Wheel(pixels.y / 40.0)]
            }
            WindowEvent::Focused(false) => {
                // The finger may be lifted over another window, and then no other would ever count.
                self.finger = None;
                vec![Gesture::Cancel]
            }
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return Vec::new() };
                vec![Gesture::Key {
                    code,
                    down: event.state == ElementState::Pressed,
                    repeat: event.repeat,
                    modifiers: self.modifiers,
                }]
            }
            WindowEvent::Touch(touch) if *self.finger.get_or_insert(touch.id) == touch.id => {
                self.finger.take_if(|_| matches!(touch.phase, TouchPhase::Ended | TouchPhase::Cancelled));
                let point = Gesture::Point(xy(touch.location.x, touch.location.y));
                match touch.phase {
                    TouchPhase::Started => vec![point, Gesture::Button { down: true }],
                    TouchPhase::Moved => vec![point],
                    TouchPhase::Ended => vec![point, Gesture::Button { down: false }],
                    TouchPhase::Cancelled => vec![Gesture::Cancel],
                }
            }
            _ => Vec::new(),
        }
    }
}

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

impl Gesture {
    /// What it means to someone who is watching.
    pub fn for_player(self) -> Option<Input> {
        let grip = |grip, down| if down { Input::Press(grip) } else { Input::Release(grip) };
        Some(match self {
            Self::Point(point) => Input::Point(point),
            Self::Button { down } => grip(Grip::Pointer, down),
            Self::Cancel => Input::Cancel,
            Self::Key { code: KeyCode::Escape, down, repeat: false, .. } => grip(Grip::Key, down),
            Self::Key {
                code: KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space,
                down: true,
                repeat: false,
                ..
            } => Input::Confirm,
            Self::Key { code: KeyCode::ArrowUp | KeyCode::ArrowLeft, down: true, .. } => Input::Move(-1),
            Self::Key { code: KeyCode::ArrowDown | KeyCode::ArrowRight, down: true, .. } => Input::Move(1),
            Self::Key { code, down: true, repeat: false, .. } => {
                Input::Pick(DIGITS.iter().position(|keys| keys.contains(&code))?)
            }
            Self::Wheel(notches) => Input::Scroll(notches),
            Self::Key { .. } => return None,
        })
    }
}
