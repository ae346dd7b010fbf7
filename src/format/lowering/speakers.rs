//! Who may be speaking at each step of a flow, by the ways that lead to the step.

use crate::model::{Flow, Op, Staging};

/// More would not help a translator, and each is another walk through the flow.
const MOST_SPEAKERS: usize = 3;

/// An index in the cast. The narrator has none.
pub(super) type Speaker = Option<usize>;

/// For each step, in the cast's order. A step that nothing leads to has those of the step that is written before it.
pub(super) fn at_each_step(flow: &Flow, first_step: usize) -> Vec<Vec<Speaker>> {
    let after = |step: usize, speaker: Speaker| match flow.steps[step].op {
        Op::Stage(Staging::Speaker(named)) => named,
        _ => speaker,
    };

    let mut speakers = vec![Vec::new(); flow.steps.len()];
    let starts = flow.parts.iter().map(|part| flow.step_at(part.start)).chain([first_step]);
    let mut ways: Vec<_> = starts.map(|step| (step, None)).collect();
    while let Some((step, speaker)) = ways.pop() {
        let Some(known) = speakers.get_mut(step).filter(|known| known.len() < MOST_SPEAKERS) else { continue };
        if let Err(index) = known.binary_search(&speaker) {
            known.insert(index, speaker);
            ways.extend(flow.successors(step).into_iter().map(|next| (next, after(step, speaker))));
        }
    }

    let mut last = None;
    for (step, known) in speakers.iter_mut().enumerate() {
        if known.is_empty() {
            known.push(last);
        }
        last = after(step, known[0]);
    }
    speakers
}
