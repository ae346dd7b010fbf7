//! `cutscene serve`: a game drives the player through stdin and stdout.

mod frame_file;
mod pipes;
mod request;
mod server;

use super::options::{Loading, Loudness, Picture, Starting};
use super::window::{self, Driver, Opening, Wish};
use crate::compose::Look;
use crate::model::Millis;
use crate::playback::Command;
use crate::show::Theatre;
use crate::source::{Problem, Problems};
use pipes::Pipes;
use server::Server;
use std::sync::Arc;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// No window: the game steps the clock and asks for frames
    #[arg(long, conflicts_with_all = ["parent", "fullscreen"])]
    offscreen: bool,
    /// Show inside the game's window: an X11 window id or an HWND
    #[arg(long, value_name = "ID", value_parser = window_id, conflicts_with = "fullscreen")]
    parent: Option<u64>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    starting: Starting,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    loudness: Loudness,
}

fn window_id(text: &str) -> Result<u64, String> {
    let id = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
    id.ok().filter(|id| *id != 0).ok_or("write the window's number, in decimal or like 0x2a00007".into())
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let look = Look { clear_world: arguments.offscreen, ..arguments.picture.look()? };
    let theatre = |waker| Theatre::new(look, arguments.picture.size, arguments.loudness.level(), waker);
    if arguments.offscreen {
        let thread = std::thread::current();
        let mut server = Server::new(&arguments, Pipes::open(Arc::new(move || thread.unpark()), true));
        let mut theatre = theatre(Arc::new(|| {}));
        while server.serve(&mut theatre) {
            std::thread::park();
        }
        return Ok(());
    }
    let opening = Opening::begin();
    let mut server = Server::new(&arguments, Pipes::open(opening.waker(), false));
    let options = window::Options { title: String::new(), fullscreen: arguments.fullscreen, parent: arguments.parent };
    let theatre = theatre(opening.waker());
    opening.run(options, theatre, &mut server)
}

impl Driver for Server<'_> {
    fn update(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems> {
        Ok(match (self.serve(theatre), theatre.is_playing()) {
            (false, _) => Wish::Quit,
            (true, true) => Wish::Show { wake_in: Millis::NEVER },
            (true, false) => Wish::Hide { wake_in: Millis::NEVER },
        })
    }

    /// The window is the game's to end; closing it only stops what is playing.
    fn close(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems> {
        theatre.obey(Command::Stop)?;
        self.update(theatre)
    }

    fn trouble(&mut self, theatre: &mut Theatre, problems: Vec<Problem>) -> Result<(), Problems> {
        theatre.warn_of(&problems);
        Ok(())
    }
}
