//! The flags of `serve`.

use crate::app::flag_values;
use crate::app::flags::{LoadFlags, PictureFlags, SoundFlags, StartFlags};

#[derive(clap::Args)]
pub(in crate::app) struct Arguments {
    /// No window: the game steps the clock and asks for frames
    #[arg(long, conflicts_with_all = ["parent", "fullscreen"])]
    pub(super) offscreen: bool,
    /// Show inside the game's window: an X11 window id or an HWND
    #[arg(long, value_name = "ID", value_parser = flag_values::window_id, conflicts_with = "fullscreen")]
    pub(super) parent: Option<u64>,
    /// Leave the keyboard and the mouse with the game's window; the game passes them on
    #[arg(long, requires = "parent")]
    pub(super) leave_input: bool,
    /// Fill the screen
    #[arg(long)]
    pub(super) fullscreen: bool,
    /// Reload files as they are saved, inside the running game
    #[arg(long)]
    pub(super) watch: bool,
    #[command(flatten)]
    pub(super) load: LoadFlags,
    #[command(flatten)]
    pub(super) start: StartFlags,
    #[command(flatten)]
    pub(super) picture: PictureFlags,
    #[command(flatten)]
    pub(super) sound: SoundFlags,
}
