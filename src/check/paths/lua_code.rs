//! Telling from the text of a story's Lua scripts which variables they may set.

use crate::lua::Script;
use crate::model::{Entry, Variables};
use crate::source::{Report, SourceFile, names};
use std::collections::BTreeSet;
use std::sync::Arc;

const QUOTES: [char; 2] = ['"', '\''];

/// The text of some entries' scripts, and of the modules that those require as they load.
pub(super) struct LuaCode(String);

impl LuaCode {
    pub fn of(entries: &[&Arc<Entry>]) -> Self {
        let paths: BTreeSet<_> =
            entries.iter().filter_map(|entry| entry.context.script.as_ref()?.file.as_ref()).collect();

        let mut text = String::new();
        for path in paths {
            let Ok(script) = SourceFile::read(path, &Report::default()) else { continue };
            for file in with_required_modules(script) {
                text += &names::composed(&file.text);
            }
        }
        Self(text)
    }

    /// Whether some `cutscene.set` names this variable, or works out the name that it sets.
    pub fn may_set(&self, variable: &str) -> bool {
        let continues_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let mut calls = self.0.split(".set").skip(1).filter(|rest| !rest.starts_with(continues_name));
        calls.any(|call| literal_first_argument(call).is_none_or(|name| name == variable))
    }
}

fn with_required_modules(file: Arc<SourceFile>) -> Vec<Arc<SourceFile>> {
    match Script::load(&file, 0, &Variables::default(), &[]) {
        Ok((script, _)) => script.files(),
        Err(_) => vec![file],
    }
}

/// The first argument of a call, if it is a string and no more. `call` is the text after the function's name.
fn literal_first_argument(call: &str) -> Option<&str> {
    let arguments = call.trim_start().strip_prefix('(')?;
    let after_opening_quote = arguments.trim_start().strip_prefix(QUOTES)?;
    let (literal, rest) = after_opening_quote.split_once(QUOTES)?;
    rest.trim_start().starts_with(',').then_some(literal)
}
