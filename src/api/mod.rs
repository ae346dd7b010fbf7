//! The library's whole public surface. What is here is promised for ever, so there is little of it.

mod error;
mod event;
mod library;
mod run;
mod start;

pub use error::Error;
pub use event::Event;
pub use library::Library;
pub use run::Run;
pub use start::Start;
