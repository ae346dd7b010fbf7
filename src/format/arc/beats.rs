//! Laying instances out into beats.

use super::plan::{Draft, Plan};
use crate::source::{Code, Problem};
use std::collections::{BTreeSet, HashMap};

/// The `after` edges have no cycle.
pub(super) fn lay_out(mut drafts: Vec<Draft>) -> Result<Plan, Problem> {
    let (mut followers, mut beat_of) = (vec![Vec::new(); drafts.len()], vec![0; drafts.len()]);
    let mut waits_for: Vec<_> = drafts.iter().map(|draft| draft.after.len()).collect();
    drafts
        .iter()
        .enumerate()
        .for_each(|(index, draft)| draft.after.iter().for_each(|(_, earlier)| followers[*earlier].push(index)));
    let mut ready: BTreeSet<_> = (0..drafts.len()).filter(|index| waits_for[*index] == 0).collect();
    // Which instance has each object in each beat.
    let mut busy = HashMap::<(usize, usize), usize>::new();
    while let Some(index) = ready.pop_first() {
        let objects: Vec<_> = drafts[index].with.iter().flatten().copied().collect();
        let mut beat = drafts[index].after.iter().map(|(_, earlier)| beat_of[*earlier] + 1).max().unwrap_or_default();
        let mut pushed_by = None;
        while let Some(other) = objects.iter().find_map(|object| busy.get(&(beat, *object))) {
            (beat, pushed_by) = (beat + 1, Some(*other));
        }
        let edge = pushed_by.map(|other| (drafts[other].id.clone(), other));
        drafts[index].after.extend(edge);
        busy.extend(objects.into_iter().map(|object| ((beat, object), index)));
        beat_of[index] = beat;
        for &follower in &followers[index] {
            waits_for[follower] -= 1;
            ready.extend((waits_for[follower] == 0).then_some(follower));
        }
    }
    let mut plan = vec![Vec::new(); beat_of.iter().max().map_or(0, |last| last + 1)];
    for (draft, &beat) in drafts.into_iter().zip(&beat_of) {
        if let Some((id, other)) = draft.terminates.iter().find(|(_, other)| beat_of[*other] != beat) {
            let message = format!(
                "`{}` is in beat {} and terminates `{id}`, which is in beat {}",
                draft.id,
                beat + 1,
                beat_of[*other] + 1
            );
            return Err(Problem::error(Code::BrokenArc, message)
                .at(draft.place)
                .cure("bring them into one beat: the same `after`, and no participant in common"));
        }
        plan[beat].push(draft);
    }
    Ok(plan)
}
