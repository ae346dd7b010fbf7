//! Tests that run the real executable. They are one binary, since each further one would be linked apart.

mod bad_input;
mod check;
mod check_motion;
mod editors;
mod export;
mod export_faults;
mod folders;
mod fonts;
mod lua;
mod markup;
mod motion;
mod moving_pictures;
mod overwriting;
mod picture;
mod properties;
mod scripts;
mod sound;
mod subtitles;
mod support;
mod text_layers;
mod themes;
mod timed_events;
mod timeline;
mod typing;
mod watch;
mod window;
