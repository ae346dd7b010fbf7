//! The writes that can be undone, and those that can be done again.

use crate::source::{Code, Edit, Problem};
use std::path::PathBuf;

/// Past this, the oldest writes can no longer be undone. Each holds its whole file twice.
const MOST_BYTES: usize = 128 << 20;

#[derive(Default)]
pub(super) struct History {
    /// Each edit with the words for it, the latest last.
    done: Vec<(Edit, String)>,
    undone: Vec<(Edit, String)>,
}

/// What an undo or a redo has done.
pub(super) struct Step {
    pub file: PathBuf,
    pub what: String,
}

impl History {
    pub fn add(&mut self, edit: Edit, what: String) {
        self.undone.clear();
        self.done.push((edit, what));
        while self.done.len() > 1 && self.done.iter().map(|(edit, _)| edit.bytes()).sum::<usize>() > MOST_BYTES {
            self.done.remove(0);
        }
    }

    /// Gives no step if there is nothing to undo.
    pub fn undo(&mut self) -> Result<Option<Step>, Problem> {
        step(&mut self.done, &mut self.undone, Edit::undo)
    }

    pub fn redo(&mut self) -> Result<Option<Step>, Problem> {
        step(&mut self.undone, &mut self.done, Edit::redo)
    }
}

fn step(
    from: &mut Vec<(Edit, String)>,
    to: &mut Vec<(Edit, String)>,
    apply: fn(&Edit) -> Result<(), Problem>,
) -> Result<Option<Step>, Problem> {
    let Some((edit, what)) = from.last() else { return Ok(None) };
    apply(edit).map_err(|refusal| match refusal.code {
        Code::ChangedMeanwhile => refusal.cure("undo that change in your text editor first"),
        _ => refusal,
    })?;

    let step = Step { file: edit.path.clone(), what: what.clone() };
    to.extend(from.pop());
    Ok(Some(step))
}
