//! Laying instances out into beats.

use super::plan::{ArcPlan, InstanceLink, PlannedInstance};
use crate::source::{Code, Problem};
use std::collections::{BTreeSet, HashMap};

/// An object in one beat, where it can take only one role.
#[derive(PartialEq, Eq, Hash)]
struct ObjectInBeat {
    beat: usize,
    object: usize,
}

/// The instances are in the order of the file, and their `after` edges have no cycle.
pub(super) fn lay_out(mut instances: Vec<PlannedInstance>) -> Result<ArcPlan, Problem> {
    let beat_of = assign_beats(&mut instances);
    let beat_count = beat_of.iter().max().map_or(0, |last| last + 1);

    let mut plan = vec![Vec::new(); beat_count];
    for (instance, &beat) in instances.into_iter().zip(&beat_of) {
        check_terminates_own_beat(&instance, beat, &beat_of)?;
        plan[beat].push(instance);
    }
    Ok(plan)
}

/// Gives each instance the earliest beat that its `after` allows and in which its objects are free. One that has to
/// move down for an object gets another `after` edge, to the instance that last had that object.
fn assign_beats(instances: &mut [PlannedInstance]) -> Vec<usize> {
    let mut beat_of = vec![0; instances.len()];
    let mut user_of = HashMap::<ObjectInBeat, usize>::new();

    for index in placing_order(instances) {
        let instance = &instances[index];
        let mut beat = instance.after.iter().map(|earlier| beat_of[earlier.index] + 1).max().unwrap_or(0);
        let mut waits_for = None;
        while let Some(other) = instance.objects().find_map(|object| user_of.get(&ObjectInBeat { beat, object })) {
            waits_for = Some(*other);
            beat += 1;
        }

        beat_of[index] = beat;
        for object in instance.objects() {
            user_of.insert(ObjectInBeat { beat, object }, index);
        }

        if let Some(other) = waits_for {
            let link = InstanceLink { id: instances[other].id.clone(), index: other };
            instances[index].after.push(link);
        }
    }
    beat_of
}

/// The order of the file, except that an instance waits for those in its `after`.
fn placing_order(instances: &[PlannedInstance]) -> Vec<usize> {
    let mut followers = vec![Vec::new(); instances.len()];
    for (index, instance) in instances.iter().enumerate() {
        for earlier in &instance.after {
            followers[earlier.index].push(index);
        }
    }

    let mut awaited_count: Vec<_> = instances.iter().map(|instance| instance.after.len()).collect();
    let mut ready: BTreeSet<_> = (0..instances.len()).filter(|index| awaited_count[*index] == 0).collect();

    let mut order = Vec::with_capacity(instances.len());
    while let Some(index) = ready.pop_first() {
        order.push(index);
        for &follower in &followers[index] {
            awaited_count[follower] -= 1;
            if awaited_count[follower] == 0 {
                ready.insert(follower);
            }
        }
    }
    order
}

fn check_terminates_own_beat(instance: &PlannedInstance, beat: usize, beat_of: &[usize]) -> Result<(), Problem> {
    let Some(other) = instance.terminates.iter().find(|other| beat_of[other.index] != beat) else {
        return Ok(());
    };

    let message = format!(
        "`{}` is in beat {} and terminates `{}`, which is in beat {}",
        instance.id,
        beat + 1,
        other.id,
        beat_of[other.index] + 1
    );
    Err(Problem::error(Code::BrokenArc, message)
        .at(instance.place.clone())
        .cure("bring them into one beat: the same `after`, and no participant in common"))
}
