//! The notes that tell which command-line arguments lead to each ending.

use super::exploration::{ExplorationSetup, Rolls};
use super::explorer::explore;
use super::routes::{Decision, Routes};
use crate::model::{Flow, Node, NodeRole};
use crate::playback::Dice;
use std::sync::Arc;

const MOST_ENDINGS_LISTED: usize = 200;
/// How many seeds are tried in the search for one that rolls as a route needs.
const SEEDS_TO_ROLL_WITH: u64 = 100_000;
/// How many seeds the whole story is explored with, when that search has failed.
const SEEDS_TO_EXPLORE_WITH: usize = 12;

/// Gives a note for each ending. `routes` are those of an exploration with `setup`.
pub(super) fn describe(setup: ExplorationSetup, routes: &Routes, does_lua_decide: bool) -> Vec<String> {
    let id = &setup.entry.id;
    let is_default_entry = setup.library.entries().next().is_some_and(|first| Arc::ptr_eq(first, setup.entry));
    let id_argument = if is_default_entry { String::new() } else { format!(" --id {id}") };
    let caveat = if does_lua_decide { "   (if Lua changes nothing on the way)" } else { "" };

    let mut finder = ArgumentFinder { setup, routes, routes_by_seed: Vec::new() };
    let mut notes = Vec::new();
    for index in routes.endings().take(MOST_ENDINGS_LISTED) {
        let Some(node) = setup.flow.nodes.get(index) else { continue };
        let ending = describe_ending(setup.flow, node);
        notes.push(match finder.arguments_for(index) {
            Some(arguments) if arguments.is_empty() => format!("`{id}` {ending}, with no choice on the way{caveat}"),
            Some(arguments) => format!("`{id}` {ending} with{id_argument}{arguments}{caveat}"),
            None => format!("`{id}` {ending}, but with dice so rare that no seed was found for them"),
        });
    }

    let unlisted = routes.endings().len().saturating_sub(MOST_ENDINGS_LISTED);
    if unlisted > 0 {
        notes.push(format!("`{id}` has {unlisted} more endings"));
    }
    notes
}

fn describe_ending(flow: &Flow, node: &Node) -> String {
    let part_id = node.part.map(|part| &flow.parts[part].id);
    match (node.role, part_id) {
        (NodeRole::Generated, Some(part)) => format!("plays to the end of `{part}`"),
        (NodeRole::Generated, None) => "plays to its end".into(),
        (_, Some(part)) => format!("ends at {} in `{part}`", node.name()),
        (_, None) => format!("ends at {}", node.name()),
    }
}

/// Finds the `--choose` and `--seed` arguments that lead to an ending.
struct ArgumentFinder<'a> {
    setup: ExplorationSetup<'a>,
    /// The shortest routes if the dice may fall any way.
    routes: &'a Routes,
    /// The routes with each seed from 0, as far as they have been needed.
    routes_by_seed: Vec<Routes>,
}

impl ArgumentFinder<'_> {
    fn arguments_for(&mut self, ending: usize) -> Option<String> {
        let route = self.routes.to(ending)?;
        let rolls = rolls_of(&route);
        if rolls.is_empty() {
            return Some(arguments(&route, None));
        }
        if let Some(seed) = seed_for(&rolls) {
            return Some(arguments(&route, Some(seed)));
        }

        // The dice of the shortest route are too rare, but a longer route may come to the same ending.
        for seed in 0..SEEDS_TO_EXPLORE_WITH {
            if self.routes_by_seed.len() == seed {
                let setup = ExplorationSetup { rolls: Rolls::Seeded(seed as u64), ..self.setup };
                self.routes_by_seed.push(explore(setup).routes);
            }
            if let Some(route) = self.routes_by_seed[seed].to(ending) {
                return Some(arguments(&route, Some(seed as u64)));
            }
        }
        None
    }
}

/// How the dice must fall at one random node of a route.
struct NeededRoll<'a> {
    weights: &'a [f64],
    output: usize,
}

fn rolls_of<'a>(route: &[&'a Decision]) -> Vec<NeededRoll<'a>> {
    let rolls = route.iter().filter_map(|decision| match decision {
        Decision::Roll { weights, output } => Some(NeededRoll { weights, output: *output }),
        Decision::Choose(_) => None,
    });
    rolls.collect()
}

fn seed_for(rolls: &[NeededRoll]) -> Option<u64> {
    (0..SEEDS_TO_ROLL_WITH).find(|seed| {
        let mut dice = Dice(*seed);
        rolls.iter().all(|roll| dice.pick(roll.weights.iter().copied()) == Some(roll.output))
    })
}

/// Writes the arguments for a route, each with a space before it.
fn arguments(route: &[&Decision], seed: Option<u64>) -> String {
    let choices = route.iter().filter_map(|decision| match decision {
        Decision::Choose(position) => Some(position.to_string()),
        Decision::Roll { .. } => None,
    });
    let choices: Vec<_> = choices.collect();

    let mut arguments = String::new();
    if !choices.is_empty() {
        arguments += &format!(" --choose {}", choices.join(","));
    }
    if let Some(seed) = seed {
        arguments += &format!(" --seed {seed}");
    }
    arguments
}
