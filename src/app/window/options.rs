//! What a command asks of its window.

use super::parent::Parent;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Window, WindowAttributes};

#[derive(Clone, Default)]
pub(in crate::app) struct WindowOptions {
    pub title: String,
    pub fullscreen: bool,
    /// Whether it is a part of a game, and no program of its own.
    pub serves_game: bool,
    /// The game's window, to be a child of.
    pub parent: Option<u64>,
    /// Whether the keyboard and the mouse stay with that window.
    pub leaves_input: bool,
}

impl WindowOptions {
    /// Those of a hidden window that does not fill the screen yet.
    pub(super) fn attributes(&self, size: [u32; 2], parent: Option<&Parent>) -> WindowAttributes {
        let title = match self.title.as_str() {
            "" => "cutscene".into(),
            title => format!("{} — cutscene", title.replace('\0', "")),
        };
        let [width, height] = parent.and_then(Parent::size).unwrap_or(size);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(width, height))
            .with_visible(false);

        let Some(parent) = parent else { return attributes };
        // SAFETY: the handle is that of a window which has just answered for its size.
        let as_child = unsafe { attributes.with_parent_window(Some(parent.handle())) };
        as_child.with_position(PhysicalPosition::new(0, 0)).with_decorations(false)
    }
}
