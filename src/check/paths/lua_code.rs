//! Telling from the text of a story's Lua scripts which variables they may set.

use crate::lua::Script;
use crate::model::{Entry, Variables};
use crate::source::{Report, SourceFile, names};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

const QUOTES: [char; 2] = ['"', '\''];

/// What each script may set, kept so that a script which many stories share is loaded once.
#[derive(Default)]
pub(in crate::check) struct LuaCode(HashMap<Arc<Path>, SetCalls>);

impl LuaCode {
    /// Those of `variables` that the scripts of these entries may set.
    pub(super) fn set_among<'a>(&mut self, variables: &HashSet<&'a str>, entries: &[&Arc<Entry>]) -> HashSet<&'a str> {
        let paths: HashSet<_> =
            entries.iter().filter_map(|entry| entry.context.script.as_ref()?.file.as_ref()).collect();

        let mut set = HashSet::new();
        for path in paths {
            let calls = self.0.entry(path.clone()).or_insert_with(|| SetCalls::read(path));
            set.extend(variables.iter().filter(|name| calls.works_out_a_name || calls.names.contains(**name)));
        }
        set
    }
}

/// The calls of `cutscene.set` in a script, and in the modules that it requires as it loads.
#[derive(Default)]
struct SetCalls {
    names: HashSet<String>,
    /// Whether some call works out the name that it sets, which may then be any.
    works_out_a_name: bool,
}

impl SetCalls {
    fn read(path: &Path) -> Self {
        let continues_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let files = SourceFile::read(path, &Report::default()).map(with_required_modules).unwrap_or_default();
        let after_names = files.iter().flat_map(|file| file.text.split(".set").skip(1));

        let mut calls = Self::default();
        for call in after_names.filter(|rest| !rest.starts_with(continues_name)) {
            if let Some(name) = literal_first_argument(call) {
                calls.names.insert(names::composed(name));
            } else {
                calls.works_out_a_name = true;
            }
        }
        calls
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
