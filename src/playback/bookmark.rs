//! A moment of a story that can be come back to. It is told in ids and labels, never in positions, so that it
//! outlives edits to the story.

use super::{Dice, FlowRun, SpokenLine};
use crate::model::{Flow, Millis, NodeRole, Op, Sound, Staging, Variables};
use crate::source::Asset;

#[derive(Clone)]
pub(crate) struct Bookmark {
    pub dice: Dice,
    pub variables: Variables,
    pub music: Option<Sound>,
    /// The outermost first.
    pub runs: Vec<SavedRun>,
}

#[derive(Clone, Default)]
pub(crate) struct SavedRun {
    pub id: String,
    pub spot: SavedPlace,
    /// The menus that are in the middle of asking several times, and the labels used.
    pub used: Vec<(SavedPlace, Vec<String>)>,
    pub background: Option<Asset>,
    pub image: Option<Asset>,
    /// Actor, position and expression, from the back to the front.
    pub portraits: Vec<(String, Option<u8>, String)>,
    pub speaker: Option<String>,
    /// The speaker and the text of the line under the menu.
    pub prompt: Option<(String, String)>,
}

/// A menu, or a step that starts a nested run; with no `names`, the start of the part.
#[derive(Clone, Default)]
pub(crate) struct SavedPlace {
    pub part: Option<String>,
    /// Empty in a script.
    pub node: String,
    /// A menu's labels, or the id that is started.
    pub names: Vec<String>,
    /// Its rank among those that have all of its names, and how many do.
    pub nth: usize,
    pub among: usize,
}

fn names_at(flow: &Flow, step: usize) -> Vec<String> {
    match &flow.steps[step].op {
        Op::Menu(menu) => menu.options.iter().map(|option| option.label.clone()).collect(),
        Op::Start(id) => vec![id.clone()],
        Op::Chapter(part) => vec![flow.parts[*part].id.clone()],
        _ => Vec::new(),
    }
}

impl SavedPlace {
    fn of(flow: &Flow, step: usize) -> Self {
        let node = flow.node_of(step);
        let spot = Self {
            part: node.part.map(|part| flow.parts[part].id.clone()),
            node: node.id.clone(),
            names: names_at(flow, step),
            ..Self::default()
        };
        let alike = spot.alike(flow);
        Self { nth: alike.partition_point(|other| *other < step), among: alike.len(), ..spot }
    }

    fn part_in(&self, flow: &Flow) -> Option<usize> {
        flow.parts.iter().position(|part| Some(&part.id) == self.part.as_ref())
    }

    /// The steps of its part and node that have names.
    fn near<'a>(&'a self, flow: &'a Flow) -> impl Iterator<Item = (usize, Vec<String>)> + 'a {
        let part = self.part_in(flow);
        let steps = (0..flow.steps.len()).filter(move |step| {
            let node = flow.node_of(*step);
            node.part == part
                && part.is_some() == self.part.is_some()
                && node.id == self.node
                && node.role != NodeRole::Part
        });
        steps.map(|step| (step, names_at(flow, step))).filter(|(_, names)| !names.is_empty())
    }

    /// The steps near it that have all of its names, and maybe more.
    fn alike(&self, flow: &Flow) -> Vec<usize> {
        let has_all = |names: &[String]| self.names.iter().all(|name| names.contains(name));
        self.near(flow).filter(|(_, names)| has_all(names)).map(|(step, _)| step).collect()
    }

    /// By its rank, if as many are alike as were. Or else the very same, or one with options added, or, in a node
    /// with an id, its menu most alike.
    fn find(&self, flow: &Flow) -> Option<usize> {
        if self.names.is_empty() {
            return self.part_start(flow);
        }
        let alike = self.alike(flow);
        let ranked = alike.get(self.nth).filter(|_| alike.len() == self.among);
        let same = || alike.iter().filter(|step| names_at(flow, **step) == self.names).take(self.nth + 1).last();
        let shared = |names: &[String]| self.names.iter().filter(|name| names.contains(name)).count();
        let menus =
            self.near(flow).filter(|(step, _)| !self.node.is_empty() && matches!(flow.steps[*step].op, Op::Menu(_)));
        let most_alike = || menus.min_by_key(|(_, names)| std::cmp::Reverse(shared(names))).map(|(step, _)| step);
        ranked.or_else(same).or(alike.first()).copied().or_else(most_alike)
    }

    fn part_start(&self, flow: &Flow) -> Option<usize> {
        self.part_in(flow).map(|part| flow.step_at(flow.parts[part].start))
    }
}

impl FlowRun {
    /// While it asks, waits for a nested run, or has just entered an episode.
    pub(super) fn mark(&self, id: &str) -> Option<SavedRun> {
        let (flow, tableau) = (&*self.flow, &self.tableau);
        let actor = |actor: usize| flow.cast.actors()[actor].id.clone();
        let used = |(step, used): (&usize, &Vec<usize>)| {
            let spot = SavedPlace::of(flow, *step);
            let labels = used.iter().map(|option| spot.names[*option].clone()).collect();
            (spot, labels)
        };
        Some(SavedRun {
            id: id.into(),
            spot: self.op().map(|_| SavedPlace::of(flow, self.at))?,
            used: self.used.iter().map(used).collect(),
            background: tableau.background.value.clone(),
            image: tableau.image.value.clone(),
            portraits: tableau
                .portraits
                .iter()
                .map(|portrait| (actor(portrait.actor), portrait.position.value, portrait.expression.value.clone()))
                .collect(),
            speaker: tableau.speaker.map(actor),
            prompt: self.prompt.as_ref().map(|line| (line.speaker.to_string(), line.text.to_string())),
        })
    }

    /// Goes to a mark, and tells whether its very place is still there. If not, it goes to the start of the part.
    pub(super) fn go_to(&mut self, mark: &SavedRun) -> bool {
        let flow = self.flow.clone();
        let found = mark.spot.find(&flow);
        self.at = found.or(mark.spot.part_start(&flow)).unwrap_or(self.at);
        let mut stagings = vec![Staging::Background(mark.background.clone()), Staging::Image(mark.image.clone())];
        for (actor, position, expression) in &mark.portraits {
            stagings.extend(flow.cast.find(actor).into_iter().flat_map(|actor| {
                [Staging::Position(actor, *position), Staging::Expression(actor, expression.clone())]
            }));
        }
        stagings.push(Staging::Speaker(mark.speaker.as_ref().and_then(|speaker| flow.cast.find(speaker))));
        stagings.iter().for_each(|staging| self.tableau.stage(staging, Millis::ZERO));
        self.tableau.bring_speaker_forward(Millis::ZERO);
        for (step, labels) in
            mark.used.iter().filter(|_| found.is_some()).filter_map(|(spot, labels)| Some((spot.find(&flow)?, labels)))
        {
            let (names, used) = (names_at(&flow, step), self.used.entry(step).or_default());
            for label in labels {
                used.extend((0..names.len()).find(|option| names[*option] == *label && !used.contains(option)));
            }
        }
        self.prompt =
            mark.prompt.as_ref().filter(|_| found.is_some()).map(|(speaker, text)| SpokenLine::past(speaker, text));
        found.is_some()
    }
}
