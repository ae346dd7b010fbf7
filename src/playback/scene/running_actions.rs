//! The actions that are under way, indexed so that no step has to look at all of them.

use crate::model::Millis;
use crate::playback::SpokenLine;
use crate::playback::action::{ActionId, ActionKind};
use std::collections::{BTreeMap, BTreeSet};

/// An action that has begun and has not ended.
#[derive(Clone)]
pub(super) struct RunningAction {
    pub id: ActionId,
    pub kind: ActionKind,
    /// The index in the cast of whoever acts.
    pub actor: Option<usize>,
    /// When the action ends. It is `NEVER` for a line that waits for a confirm.
    pub until: Millis,
    /// What is being said, if the action is a line.
    pub line: Option<SpokenLine>,
}

/// Sorts actions by when they end, and then by when they began.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EndOrder {
    /// The bits of the time, since the bits of numbers that are not negative sort as the numbers do.
    until_bits: u64,
    id: ActionId,
}

impl EndOrder {
    fn new(until: Millis, id: ActionId) -> Self {
        Self { until_bits: until.0.max(0.0).abs().to_bits(), id }
    }
}

/// A set of actions that can be read in the order of their starts or of their ends.
#[derive(Clone, Default)]
pub(super) struct RunningActions {
    by_id: BTreeMap<ActionId, RunningAction>,
    by_end: BTreeSet<EndOrder>,
    /// The actions that are lines.
    line_ids: BTreeSet<ActionId>,
}

impl RunningActions {
    pub fn insert(&mut self, action: RunningAction) {
        self.by_end.insert(EndOrder::new(action.until, action.id));
        if action.line.is_some() {
            self.line_ids.insert(action.id);
        }
        self.by_id.insert(action.id, action);
    }

    pub fn remove(&mut self, id: ActionId) -> Option<RunningAction> {
        let action = self.by_id.remove(&id)?;
        self.by_end.remove(&EndOrder::new(action.until, id));
        self.line_ids.remove(&id);
        Some(action)
    }

    /// Removes the action that began first among those that never end by themselves.
    pub fn remove_longest_waiting(&mut self) -> Option<RunningAction> {
        let first_endless = EndOrder::new(Millis::NEVER, ActionId::FIRST);
        let id = self.by_end.range(first_endless..).next()?.id;
        self.remove(id)
    }

    /// In the order in which they began.
    pub fn iter(&self) -> impl Iterator<Item = &RunningAction> {
        self.by_id.values()
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    pub fn contains(&self, id: ActionId) -> bool {
        self.by_id.contains_key(&id)
    }

    pub fn earliest_end(&self) -> Millis {
        self.in_order_of_end().next().map_or(Millis::NEVER, |action| action.until)
    }

    /// The actions whose end has come, in the order in which they began.
    pub fn due_by(&self, now: Millis) -> BTreeSet<ActionId> {
        self.in_order_of_end().take_while(|action| action.until.is_due(now)).map(|action| action.id).collect()
    }

    /// The lines that are being said, in the order in which they began.
    pub fn lines(&self) -> impl Iterator<Item = &SpokenLine> {
        self.line_ids.iter().filter_map(|id| self.by_id.get(id)?.line.as_ref())
    }

    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut SpokenLine> {
        self.by_id.values_mut().filter_map(|action| action.line.as_mut())
    }

    fn in_order_of_end(&self) -> impl Iterator<Item = &RunningAction> {
        self.by_end.iter().filter_map(|order| self.by_id.get(&order.id))
    }
}
