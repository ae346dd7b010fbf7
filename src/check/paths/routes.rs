//! The options that lead to each ending.

use super::explorer::{Decision, Exploration, Explorer, Rolls};
use crate::playback::Dice;
use std::sync::Arc;

const MOST_ROUTES: usize = 200;
/// Seeds to try for one that rolls as a route needs; failing that, seeds to explore the whole story with.
const SEEDS: (u64, u64) = (100_000, 12);

fn decisions(exploration: &Exploration, last: Option<usize>) -> Vec<&Decision> {
    let mut decisions: Vec<_> = std::iter::successors(last, |index| exploration.decisions[*index].0)
        .map(|index| &exploration.decisions[index].1)
        .collect();
    decisions.reverse();
    decisions
}

fn seed_for(decisions: &[&Decision]) -> Option<u64> {
    let rolls: Vec<_> = decisions
        .iter()
        .filter_map(
            |decision| if let Decision::Roll { weights, output } = decision { Some((weights, *output)) } else { None },
        )
        .collect();
    (0..SEEDS.0).find(|seed| {
        let mut dice = Dice(*seed);
        rolls.iter().all(|(weights, output)| dice.pick(weights.iter().copied()) == Some(*output))
    })
}

pub(super) fn describe(explorer: &Explorer, exploration: &Exploration, lua_decides: bool) -> Vec<String> {
    let Explorer { library, entry, flow, .. } = *explorer;
    let mut seeded = Vec::new();
    let mut route = |node: usize, last: Option<usize>| {
        let way = decisions(exploration, last);
        let has_rolls = way.iter().any(|decision| matches!(decision, Decision::Roll { .. }));
        seed_for(&way).map(|seed| options(&way, has_rolls.then_some(seed))).or_else(|| {
            (0..SEEDS.1).find_map(|seed| {
                if seeded.len() as u64 == seed {
                    seeded.push(Explorer { rolls: Rolls::Seeded(seed), ..*explorer }.explore());
                }
                let exploration = &seeded[seed as usize];
                Some(options(&decisions(exploration, *exploration.endings.get(&node)?), Some(seed)))
            })
        })
    };
    let id = if library.entries().next().is_some_and(|first| Arc::ptr_eq(first, entry)) {
        String::new()
    } else {
        format!(" --id {}", entry.id)
    };
    let caveat = if lua_decides { "   (if Lua changes nothing on the way)" } else { "" };
    let describe = |(node, last): (&usize, &Option<usize>)| {
        let ending = flow.nodes.get(*node)?;
        let part = ending.part.map(|part| format!(" in `{}`", flow.parts[part].id)).unwrap_or_default();
        Some(match route(*node, *last) {
            Some(options) if options.is_empty() => {
                format!("`{}` ends at {}{part}, with no choice on the way{caveat}", entry.id, ending.name())
            }
            Some(options) => format!("`{}` ends at {}{part} with{id}{options}{caveat}", entry.id, ending.name()),
            None => format!(
                "`{}` ends at {}{part}, but with dice so rare that no seed was found for them",
                entry.id,
                ending.name()
            ),
        })
    };
    let more = exploration
        .endings
        .len()
        .checked_sub(MOST_ROUTES + 1)
        .map(|more| format!("`{}` has {} more endings", entry.id, more + 1));
    exploration.endings.iter().take(MOST_ROUTES).filter_map(describe).chain(more).collect()
}

fn options(decisions: &[&Decision], seed: Option<u64>) -> String {
    let choices: Vec<_> = decisions
        .iter()
        .filter_map(|decision| if let Decision::Choose(index) = decision { Some(index.to_string()) } else { None })
        .collect();
    let choose = (!choices.is_empty()).then(|| format!(" --choose {}", choices.join(",")));
    choose.into_iter().chain(seed.map(|seed| format!(" --seed {seed}"))).collect()
}
