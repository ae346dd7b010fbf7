//! The options that lead to each ending.

use super::explorer::{Exploration, Explorer, Rolls};
use super::ways::Decision;
use crate::model::{Flow, Node, NodeRole};
use crate::playback::Dice;
use std::sync::Arc;

const MOST_ROUTES: usize = 200;
/// Seeds to try for one that rolls as a route needs; failing that, seeds to explore the whole story with.
const SEEDS: (u64, u64) = (100_000, 12);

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
    let mut route = |node: usize| {
        let way = exploration.routes.to(node)?;
        let has_rolls = way.iter().any(|decision| matches!(decision, Decision::Roll { .. }));
        seed_for(&way).map(|seed| options(&way, has_rolls.then_some(seed))).or_else(|| {
            (0..SEEDS.1).find_map(|seed| {
                if seeded.len() as u64 == seed {
                    seeded.push(Explorer { rolls: Rolls::Seeded(seed), ..*explorer }.explore());
                }
                Some(options(&seeded[seed as usize].routes.to(node)?, Some(seed)))
            })
        })
    };
    let id = if library.entries().next().is_some_and(|first| Arc::ptr_eq(first, entry)) {
        String::new()
    } else {
        format!(" --id {}", entry.id)
    };
    let caveat = if lua_decides { "   (if Lua changes nothing on the way)" } else { "" };
    let describe = |node: &usize| {
        let ending = format!("`{}` {}", entry.id, ending(flow, flow.nodes.get(*node)?));
        Some(match route(*node) {
            Some(options) if options.is_empty() => format!("{ending}, with no choice on the way{caveat}"),
            Some(options) => format!("{ending} with{id}{options}{caveat}"),
            None => format!("{ending}, but with dice so rare that no seed was found for them"),
        })
    };
    let endings = &exploration.routes.endings;
    let more =
        endings.len().checked_sub(MOST_ROUTES + 1).map(|more| format!("`{}` has {} more endings", entry.id, more + 1));
    endings.keys().take(MOST_ROUTES).filter_map(describe).chain(more).collect()
}

fn ending(flow: &Flow, node: &Node) -> String {
    match (node.role, node.part.map(|part| &flow.parts[part].id)) {
        (NodeRole::Joint, Some(part)) => format!("plays to the end of `{part}`"),
        (NodeRole::Joint, None) => "plays to its end".into(),
        (_, Some(part)) => format!("ends at {} in `{part}`", node.name()),
        (_, None) => format!("ends at {}", node.name()),
    }
}

fn options(decisions: &[&Decision], seed: Option<u64>) -> String {
    let choices: Vec<_> = decisions
        .iter()
        .filter_map(|decision| if let Decision::Choose(index) = decision { Some(index.to_string()) } else { None })
        .collect();
    let choose = (!choices.is_empty()).then(|| format!(" --choose {}", choices.join(",")));
    choose.into_iter().chain(seed.map(|seed| format!(" --seed {seed}"))).collect()
}
