//! Putting a server on its clock: the game's steps, or a window's real time.

use super::Arguments;
use super::pipes::{Pipes, WhenFull};
use super::server::{GameState, Server};
use crate::app::window::{PendingWindow, WindowOptions};
use crate::compose::Look;
use crate::media::no_waker;
use crate::present::{Capture, Presenter};
use crate::source::Problems;
use std::sync::Arc;

pub(in crate::app) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let look = Look { clear_world: arguments.offscreen, ..arguments.picture.look(arguments.start.settings())? };
    if arguments.offscreen {
        serve_offscreen(arguments, look);
        return Ok(());
    }

    let window = PendingWindow::begin();
    let mut server = Server::new(arguments, Pipes::open(window.waker(), WhenFull::DropEvents), None);
    let presenter = Presenter::new(look, arguments.picture.size, arguments.sound.volume(), window.waker());
    let options = WindowOptions { title: String::new(), fullscreen: arguments.fullscreen, parent: arguments.parent };
    window.run(options, presenter, &mut server)
}

fn serve_offscreen(arguments: &Arguments, look: Look) {
    let thread = std::thread::current();
    let pipes = Pipes::open(Arc::new(move || thread.unpark()), WhenFull::Wait);
    let mut server = Server::new(arguments, pipes, Some(Capture::begin()));
    let mut presenter = Presenter::new(look, arguments.picture.size, arguments.sound.volume(), no_waker());
    while server.serve(&mut presenter) == GameState::Connected {
        std::thread::park();
    }
}
