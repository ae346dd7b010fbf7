//! Making a bookmark of a player, and bringing a player to one.

use super::{Bookmark, EventKind, Player};
use crate::model::{EntryKind, Op};
use crate::source::Problem;

impl Player {
    /// Right after a `choices` or an `episode` event.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let runs = self.stack.iter().map(|run| run.flow()?.mark(&run.entry.id)).collect::<Option<_>>()?;
        Some(Bookmark {
            dice: self.shared.dice,
            variables: self.shared.variables.clone(),
            music: self.shared.music.clone(),
            runs,
        })
    }

    /// For a player that has just started. What no longer fits the story is told in warnings.
    pub fn resume(&mut self, bookmark: &Bookmark) -> Result<(), Problem> {
        self.shared.dice = bookmark.dice;
        for (index, mark) in bookmark.runs.iter().enumerate() {
            let Some((entry, flow)) = self.stack.last_mut().and_then(|run| Some((run.entry.clone(), run.flow_mut()?)))
            else {
                break;
            };
            let found = flow.go_to(mark);
            let (whole, at) = (flow.flow.clone(), flow.at);
            let part =
                whole.steps.get(at).and_then(|_| whole.node_of(at).part).map(|part| whole.parts[part].id.clone());
            if !found {
                let place = part.as_ref().unwrap_or(&entry.id);
                self.shared.emit(EventKind::Warning(format!(
                    "the saved place is gone, so the story resumes at the start of `{place}`"
                )));
            }
            let op = whole.steps.get(at).map(|step| &step.op);
            if entry.kind == EntryKind::Story {
                // Only an episode that was saved as it began must not reset its variables again.
                let entering = matches!(op, Some(Op::Episode(_)));
                self.shared.in_episode = !(found && entering);
                part.filter(|_| !entering).into_iter().for_each(|part| self.shared.emit(EventKind::Episode(part)));
            }
            if !found || index + 1 == bookmark.runs.len() || !matches!(op, Some(Op::Start(_) | Op::Chapter(_))) {
                break;
            }
            self.step()?;
        }
        for (name, value) in bookmark.variables.iter() {
            let declared = self.declaration(name);
            match declared.map_or(Ok(value.clone()), |declared| declared.admit(value)) {
                Ok(value) => self.shared.variables.set(name, value),
                Err(_) => self.shared.emit(EventKind::Warning(format!(
                    "`{name}` has changed its type since the save, and starts afresh"
                ))),
            }
        }
        bookmark.music.iter().for_each(|music| self.shared.play(music.clone()));
        Ok(())
    }
}
