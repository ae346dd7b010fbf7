//! Plays a story every way that it can go, with the real player: a copy of it for each way.

use super::ways::{Decision, Goal, Routes, Ways};
use crate::model::{Body, Entry, Expression, Flow, Library, Millis, Op, Variables};
use crate::playback::Player;
use crate::source::Problem;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// The most steps that one exploration takes, over all its plays.
pub(super) fn bound(flow: &Flow) -> usize {
    400_000 + 4 * flow.steps.len()
}

#[derive(Clone, Copy)]
pub(super) enum Rolls {
    Every,
    /// Only as the dice fall with this seed.
    Seeded(u64),
}

#[derive(Clone, Copy)]
pub(super) struct Explorer<'a> {
    pub library: &'a Arc<Library>,
    pub entry: &'a Arc<Entry>,
    pub flow: &'a Arc<Flow>,
    pub deciding: &'a BTreeSet<String>,
    /// Variables that may hold anything: a condition that reads one goes both ways.
    pub open: &'a HashSet<String>,
    pub rolls: Rolls,
}

#[derive(Default)]
pub(super) struct Exploration {
    /// By step of the story's own flow.
    pub reached: Vec<bool>,
    /// Steps, with the index of each of their conditions that was true in some play.
    pub came_true: HashSet<(usize, usize)>,
    pub routes: Routes,
    pub faults: Vec<Problem>,
    /// A step on each loop from which no play ends.
    pub traps: Vec<usize>,
    pub complete: bool,
}

#[derive(Clone)]
struct Play {
    player: Player,
    /// What it decided at `state`.
    decision: Option<Decision>,
    /// The last fork or loop that it passed, and the last node of the story's own.
    state: usize,
    node: Option<usize>,
}

struct Search<'a> {
    explorer: Explorer<'a>,
    found: Exploration,
    queue: VecDeque<Play>,
    states: HashMap<u64, usize>,
    graph: Graph,
    ways: Ways,
    steps_left: usize,
}

/// Where plays have been, and which of those places lead to which.
#[derive(Default)]
struct Graph {
    /// The step of each, if it is in the story's own flow.
    steps: Vec<Option<usize>>,
    edges: Vec<(usize, usize)>,
    /// Those from which a play ended.
    exits: Vec<usize>,
}

impl Explorer<'_> {
    pub fn explore(self) -> Exploration {
        let seed = if let Rolls::Seeded(seed) = self.rolls { seed } else { 0 };
        let mut player = Player::new(self.library.clone(), Variables::default(), seed);
        let queue = player
            .start(self.entry)
            .map(|()| Play { player, decision: None, state: 0, node: None })
            .into_iter()
            .collect();
        let (found, graph) = (
            Exploration { reached: vec![false; self.flow.steps.len()], ..Default::default() },
            Graph { steps: vec![None], ..Graph::default() },
        );
        let mut search = Search {
            explorer: self,
            found,
            queue,
            states: HashMap::new(),
            graph,
            ways: Ways::default(),
            steps_left: bound(self.flow),
        };
        while let Some(mut play) = search.queue.pop_front().filter(|_| search.steps_left > 0) {
            if let Err(fault) = search.play(&mut play) {
                search.graph.exits.push(play.state);
                if !search.found.faults.iter().any(|known| known.message == fault.message) {
                    search.found.faults.push(fault);
                }
            }
        }
        let faults = search
            .found
            .faults
            .into_iter()
            .map(|fault| Problem { message: format!("in some play, {}", fault.message), ..fault })
            .collect();
        Exploration {
            complete: search.steps_left > 0,
            traps: search.graph.traps(),
            routes: search.ways.shortest(),
            faults,
            ..search.found
        }
    }
}

impl Search<'_> {
    /// Plays on until the play ends, forks, or comes where another has been.
    fn play(&mut self, play: &mut Play) -> Result<(), Problem> {
        while self.steps_left > 0 {
            self.steps_left -= 1;
            let Some((flow, at)) = play.player.flow_mut().map(|run| (run.flow.clone(), run.at)) else {
                self.graph.exits.push(play.state);
                self.ways.add(play.state, play.decision.take(), Goal::Ending(play.node.unwrap_or_default()));
                return Ok(());
            };
            let (op, own) = (
                flow.steps.get(at).map(|step| &step.op),
                Some(at).filter(|at| Arc::ptr_eq(&flow, self.explorer.flow) && *at < flow.steps.len()),
            );
            if let Some(step) = own {
                self.found.reached[step] = true;
                play.node = Some(flow.steps[step].node)
                    .filter(|node| flow.nodes[*node].part.is_some() || flow.parts.is_empty())
                    .or(play.node);
            }
            let turns_back =
                matches!(op, Some(Op::Jump(label) | Op::Leave { alone: label, .. }) if flow.step_at(*label) <= at);
            if (turns_back || matches!(op, Some(Op::If { .. } | Op::Menu(_) | Op::Roll(_)))) && !self.is_new(play, own)
            {
                return Ok(());
            }
            if self.fork(play, &flow, at, own)? {
                return Ok(());
            }
            match op {
                // A layered cutscene or a scene has no ways to go.
                Some(Op::Start(id))
                    if !self.explorer.library.get(id).is_some_and(|entry| matches!(entry.body, Body::Flow(..))) =>
                {
                    go(&mut play.player, at + 1)
                }
                _ => play.player.step_unwatched()?,
            }
        }
        Ok(())
    }

    fn is_new(&mut self, play: &mut Play, step: Option<usize>) -> bool {
        let mut hasher = DefaultHasher::new();
        play.player.flows().for_each(|run| (Arc::as_ptr(&run.flow), run.at, &run.used).hash(&mut hasher));
        for name in self.explorer.deciding.iter().filter(|name| !self.explorer.open.contains(*name)) {
            play.player.variables().get(name).hash(&mut hasher);
        }
        let fresh = self.graph.steps.len();
        let state = *self.states.entry(hasher.finish()).or_insert(fresh);
        // A state does not include the dice, so with a seed only the play that went on from it is a way there.
        let decision = play.decision.take();
        if state == fresh || matches!(self.explorer.rolls, Rolls::Every) {
            self.ways.add(play.state, decision, Goal::State(state));
        }
        self.graph.edges.push((std::mem::replace(&mut play.state, state), state));
        self.graph.steps.extend((state == fresh).then_some(step));
        state == fresh
    }

    /// Whether it holds; nothing if it may go either way.
    fn judge(&self, condition: Option<&Expression>, play: &Play) -> Option<bool> {
        let Some(condition) = condition else { return Some(true) };
        (!condition.variables().any(|name| self.explorer.open.contains(name)))
            .then(|| condition.holds(play.player.variables()).unwrap_or(false))
    }

    /// Whether working it out would stop the run.
    fn fails(&self, condition: &Expression, play: &Play) -> bool {
        self.judge(Some(condition), play).is_some() && condition.holds(play.player.variables()).is_err()
    }

    /// Queues a play for each way on from a step, and tells whether it did. If not, the player's own step is the way.
    fn fork(&mut self, play: &mut Play, flow: &Flow, at: usize, own: Option<usize>) -> Result<bool, Problem> {
        match flow.steps.get(at).map(|step| &step.op) {
            Some(Op::If { condition, then }) => {
                let verdict = self.judge(Some(condition), play);
                self.found.came_true.extend(own.filter(|_| verdict != Some(false)).map(|step| (step, 0)));
                for step in [flow.step_at(*then), at + 1].into_iter().filter(|_| verdict.is_none()) {
                    self.queue(play, None, |player| go(player, step));
                }
                Ok(verdict.is_none())
            }
            Some(Op::Roll(outputs)) if matches!(self.explorer.rolls, Rolls::Every) => {
                let weights: Arc<[f64]> = outputs.iter().map(|(weight, _)| *weight).collect();
                for (output, (_, label)) in outputs.iter().enumerate().filter(|(_, (weight, _))| *weight > 0.0) {
                    self.queue(play, Some(Decision::Roll { weights: weights.clone(), output }), |player| {
                        go(player, flow.step_at(*label))
                    });
                }
                Ok(true)
            }
            Some(Op::Menu(menu)) => {
                let mut shown = play.player.flow_mut().map(|run| run.options_left(menu)).unwrap_or_default();
                let mut conditions = shown.iter().flat_map(|option| &menu.options[*option].condition);
                if conditions.any(|condition| self.fails(condition, play)) {
                    return Ok(false);
                }
                shown.retain(|option| self.judge(menu.options[*option].condition.as_ref(), play) != Some(false));
                for (index, option) in shown.iter().enumerate() {
                    self.found.came_true.extend(own.map(|step| (step, *option)));
                    self.queue(play, Some(Decision::Choose(index)), |player| {
                        player.flow_mut().into_iter().for_each(|run| run.take_option(*option, Millis::ZERO))
                    });
                }
                Ok(!shown.is_empty())
            }
            _ => Ok(false),
        }
    }

    /// A way that nobody has gone yet comes first, so that a story too wide to finish is still seen to its ends.
    fn queue(&mut self, from: &Play, decision: Option<Decision>, turn: impl FnOnce(&mut Player)) {
        let mut play = Play { decision, ..from.clone() };
        turn(&mut play.player);
        // A copy costs about as much as this many steps, and must count, or the queue could eat the memory.
        self.steps_left = self.steps_left.saturating_sub(2);
        let is_untrodden = play.player.flow_mut().is_some_and(|run| self.found.reached.get(run.at) == Some(&false));
        if is_untrodden { self.queue.push_front(play) } else { self.queue.push_back(play) }
    }
}

fn go(player: &mut Player, step: usize) {
    player.flow_mut().into_iter().for_each(|run| run.at = step);
}

/// Marks all that can be reached from `start`.
fn spread(start: Vec<usize>, next: &[Vec<usize>], marked: &mut [bool]) {
    let mut queue = start;
    while let Some(place) = queue.pop() {
        if !std::mem::replace(&mut marked[place], true) {
            queue.extend(&next[place]);
        }
    }
}

impl Graph {
    fn neighbours(&self, forwards: bool) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.steps.len()];
        self.edges.iter().for_each(|&(from, to)| if forwards { lists[from].push(to) } else { lists[to].push(from) });
        lists
    }

    fn traps(&self) -> Vec<usize> {
        let (next, previous, mut settled) =
            (self.neighbours(true), self.neighbours(false), vec![false; self.steps.len()]);
        spread(self.exits.clone(), &previous, &mut settled);
        let mut traps = BTreeSet::new();
        for mut place in 0..self.steps.len() {
            let mut walked = HashSet::new();
            while let Some(onward) = next[place].first().filter(|_| !settled[place] && walked.insert(place)) {
                place = *onward;
            }
            traps.extend(self.steps[place].filter(|_| !settled[place] && !next[place].is_empty()));
            spread(vec![place], &previous, &mut settled);
        }
        traps.into_iter().take(20).collect()
    }
}

/// The steps that can be reached, and a step on each loop without a way out, if every condition could go either way.
pub(super) fn by_wiring(flow: &Flow, start: usize) -> (Vec<bool>, Vec<usize>) {
    let end = flow.steps.len();
    let successors = |step| {
        Some(flow.successors(step))
            .filter(|next| !next.is_empty())
            .unwrap_or(vec![end])
            .into_iter()
            .map(move |next| (step, next.min(end)))
    };
    let mut graph = Graph {
        steps: (0..end).map(Some).chain([None]).collect(),
        edges: (0..end).flat_map(successors).collect(),
        exits: vec![end],
    };
    let mut reached = vec![false; end + 1];
    spread(vec![start.min(end)], &graph.neighbours(true), &mut reached);
    graph.edges.retain(|(from, _)| reached[*from]);
    (reached, graph.traps())
}
