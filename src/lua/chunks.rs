//! The files that a sandbox has compiled, and finding their lines in Lua's messages.
//!
//! Lua cuts long names, so a chunk is named by its index: `#2:14:` stands for line 14 of the third file.

use super::camera_word;
use crate::source::{Place, SourceFile, names};
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the name of a file's chunk begins with, unlike those of the player's own Lua.
const FILE_MARK: char = '#';
const NO_BREAK_SPACE: char = '\u{a0}';

/// The script and what it has required. The player can read them even while the script's thread is stuck.
#[derive(Default)]
pub(super) struct ChunkFiles {
    files: Mutex<Vec<Arc<SourceFile>>>,
}

/// A message of Lua's, split into the line that it names and the text after that.
pub(super) struct LocatedMessage {
    pub place: Place,
    pub text: String,
}

pub(super) fn is_file_chunk(name: &str) -> bool {
    name.starts_with(FILE_MARK)
}

/// Which of the files a function is written in, counted in the order of their loading.
pub(super) fn file_index_of(function: &Function) -> Option<usize> {
    function.info().short_src?.strip_prefix(FILE_MARK)?.parse().ok()
}

impl ChunkFiles {
    fn lock(&self) -> MutexGuard<'_, Vec<Arc<SourceFile>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn all(&self) -> Vec<Arc<SourceFile>> {
        self.lock().clone()
    }

    pub fn compile(&self, lua: &Lua, file: &Arc<SourceFile>) -> mlua::Result<Function> {
        let index = self.lock().len();
        self.lock().push(file.clone());

        let code: String = file.text.split_inclusive('\n').map(without_pasted_indent).collect();
        camera_word::offer_to(lua, &code)?;
        lua.load(names::composed(&code))
            .set_name(format!("={FILE_MARK}{index}"))
            .set_mode(ChunkMode::Text)
            .into_function()
    }

    /// Finds the last `#file:line:` that opens a message, or else the first anywhere in it.
    pub fn locate(&self, message: &str) -> Option<LocatedMessage> {
        message.match_indices(FILE_MARK).find_map(|(at, _)| self.locate_after_mark(&message[at + 1..]))
    }

    fn locate_after_mark(&self, message: &str) -> Option<LocatedMessage> {
        let mut parts = message.splitn(3, ':');
        let index: usize = parts.next()?.parse().ok()?;
        let file = self.lock().get(index)?.clone();
        let line_number: usize = parts.next()?.parse().ok()?;
        let text = parts.next()?.trim();

        // An error that is thrown again gets another place in front of its own.
        if text.starts_with(FILE_MARK)
            && let Some(inner) = self.locate(text)
        {
            return Some(inner);
        }
        Some(LocatedMessage { place: place_of_line(&file, line_number), text: text.into() })
    }
}

/// No-break spaces come with code pasted from a chat or a word processor, and Lua takes them for no spaces.
fn without_pasted_indent(line: &str) -> &str {
    if line.contains(NO_BREAK_SPACE) { line.trim_start_matches([NO_BREAK_SPACE, ' ', '\t']) } else { line }
}

/// Lines count from 1. One that the file lacks stands for the file's start.
fn place_of_line(file: &Arc<SourceFile>, line_number: usize) -> Place {
    let Some(line) = file.text.split('\n').nth(line_number.saturating_sub(1)) else {
        return file.place(0..0);
    };

    let line = line.trim();
    let start = line.as_ptr() as usize - file.text.as_ptr() as usize;
    file.place(start..start + line.len())
}
