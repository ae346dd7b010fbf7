//! Putting a server on its clock: the game's steps, or a window's real time.

use super::Arguments;
use super::pipes::{Pipes, WhenFull};
use super::server::{GameState, Server};
use crate::app::window::{PendingWindow, WindowOptions};
use crate::compose::Look;
use crate::media::Waker;
use crate::present::Presenter;
use crate::source::Problems;
use std::sync::Arc;

pub(in crate::app) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let look = Look { clear_world: arguments.offscreen, ..arguments.picture.look(arguments.start.settings())? };
    if arguments.offscreen {
        serve_offscreen(arguments, look);
        return Ok(());
    }

    let window = PendingWindow::begin();
    let mut server = Server::new(arguments, Pipes::open(window.waker(), WhenFull::DropEvents), window.waker());
    let presenter = Presenter::new(look, arguments.picture.size, arguments.sound.volume(), window.waker());
    let options = WindowOptions {
        title: String::new(),
        fullscreen: arguments.fullscreen,
        serves_game: true,
        parent: arguments.parent,
        leaves_input: arguments.leave_input,
    };
    window.run(options, presenter, &mut server)
}

fn serve_offscreen(arguments: &Arguments, look: Look) {
    let thread = std::thread::current();
    let waker: Waker = Arc::new(move || thread.unpark());
    let mut server = Server::new(arguments, Pipes::open(waker.clone(), WhenFull::Wait), waker.clone());
    let mut presenter = Presenter::new(look, arguments.picture.size, arguments.sound.volume(), waker);
    while let GameState::Connected { wake_in } = server.serve(&mut presenter) {
        std::thread::park_timeout(wake_in.into());
    }
}
