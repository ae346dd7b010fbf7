//! From the command line to a session at its start.

use super::flags::{AutoInputFlags, ContentFlags, DefaultSeed};
use super::terminal;
use crate::check;
use crate::loading::{self, Needs};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::Problems;

/// Loads, checks and starts what the flags name, and tells the warnings.
pub(super) fn session(content: &ContentFlags, needs: Needs, default_seed: DefaultSeed) -> Result<Session, Problems> {
    let library = loading::load_library(&content.files(), &content.load_options(), terminal::tell)?;
    let entry = library.find_or_first(content.id.as_deref())?;
    let checked = loading::preflight(&library, entry, needs)?;
    terminal::tell_all(&checked.warnings);
    terminal::tell_all(&check::misspelt_variables(&library, &content.start.variables()));

    let mut setup = SessionSetup::new(checked, content.start.seed(default_seed), content.start.variables());
    setup.episode = content.episode.clone();
    setup.type_speed = content.start.settings().type_speed;
    content.start.save_file().attach_to(&mut setup)?;

    let session = Session::start(setup)?;
    terminal::tell_all(session.script_warnings());
    Ok(session)
}

/// The driver of a command that has no window, and nobody to give it input.
pub(super) fn unattended(content: &ContentFlags, input: &AutoInputFlags, needs: Needs) -> Result<Driver, Problems> {
    let session = session(content, needs, DefaultSeed::Zero)?;
    Ok(Driver::new(session, Some(input.auto_input())))
}
