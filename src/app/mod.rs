//! The command line and what each command does: the clocks, pipes, windows and files around a session.

mod bench;
mod check;
mod cli;
mod diagnostic;
mod files_in_use;
mod flag_values;
mod flags;
mod graph;
mod interrupt;
mod launch;
mod list;
mod new;
mod pack;
mod painted_scene;
mod play;
mod process;
mod progress;
mod render;
mod reporter;
mod save_file;
mod serve;
mod strings;
mod terminal;
mod trace;
mod watch;
mod window;

pub use cli::run_command_line;
