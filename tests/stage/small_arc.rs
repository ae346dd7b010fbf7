//! Small random arcs, and what brute force makes of them.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

pub const OBJECTS: [&str; 3] = ["x", "y", "z"];
const ROLES: [&str; 2] = ["a", "b"];

type World = BTreeSet<String>;

/// An event, and for each role an object unless it is open.
#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    pub event: usize,
    pub with: Vec<Option<usize>>,
}

pub type Beats = Vec<Vec<Instance>>;

struct Event {
    roles: usize,
    requires: Vec<Vec<String>>,
    effects: Vec<String>,
}

pub struct SmallArc {
    world: World,
    events: Vec<Event>,
    /// Each with the instances that it comes after.
    pub instances: Vec<(Instance, Vec<usize>)>,
}

fn several<T>(rng: &mut Rng, counts: std::ops::Range<usize>, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(counts)).map(|_| make(rng)).collect()
}

/// No predicate holds the letter of a role, so that replacing those letters is enough to fill them in.
fn fact(rng: &mut Rng, roles: usize) -> String {
    let mut name = || if roles > 0 && rng.u8(..6) > 0 { ROLES[rng.usize(..roles)] } else { OBJECTS[rng.usize(..3)] };
    let (one, other) = (name(), name());
    [format!("p({one})"), format!("p({one})"), format!("q({one})"), format!("r({one}, {other})"), "s".into()]
        [rng.usize(..5)]
    .clone()
}

fn event(rng: &mut Rng) -> Event {
    let roles = rng.usize(1..3);
    let literal = |rng: &mut Rng| format!("{}{}", if rng.u8(..3) == 0 { "!" } else { "" }, fact(rng, roles));
    Event {
        roles,
        requires: several(rng, 0..3, |rng| several(rng, 1..3, literal)),
        effects: several(rng, 1..3, literal),
    }
}

impl SmallArc {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (events, world) = (several(rng, 4..6, event), several(rng, 0..5, |rng| fact(rng, 0)));
        // An `after` edge may point either way in the file, but only to a lesser rank.
        let ranks = several(rng, 2..6, |rng| rng.u8(..));
        let instance = |rank: &u8| {
            let (event, mut objects) = (rng.usize(..events.len()), [0, 1, 2]);
            rng.shuffle(&mut objects);
            let with = objects[..events[event].roles].iter().map(|object| rng.bool().then_some(*object)).collect();
            (
                Instance { event, with },
                (0..ranks.len()).filter(|other| ranks[*other] < *rank && rng.u8(..3) > 0).collect(),
            )
        };
        Self { instances: ranks.iter().map(instance).collect(), world: world.into_iter().collect(), events }
    }

    pub fn json(&self) -> Value {
        let event = |(nth, Event { roles, requires, effects }): (usize, &Event)| {
            (nth.to_string(), json!({ "roles": ROLES[..*roles], "requires": requires, "effects": effects }))
        };
        let instance = |(nth, (Instance { event, with }, after)): (usize, &(Instance, Vec<usize>))| {
            let with = ROLES.iter().zip(with).map(|(role, object)| (*role, object.map(|object| OBJECTS[object])));
            let after: Value = after.iter().map(|other| format!("i{other}")).collect();
            let id = format!("i{nth}");
            json!({ "id": id, "event": event.to_string(), "with": Value::from_iter(with), "after": after })
        };
        json!({
            "arc": "small", "objects": OBJECTS, "world": self.world,
            "events": self.events.iter().enumerate().map(event).collect::<Map<_, _>>(),
            "instances": self.instances.iter().enumerate().map(instance).collect::<Value>(),
        })
    }

    /// The beats, with their roles still open.
    pub fn laid_out(&self) -> Beats {
        let (mut beat_of, count) = (vec![None::<usize>; self.instances.len()], self.instances.len());
        let named = |index: usize| self.instances[index].0.with.iter().flatten();
        while let Some(next) = (0..count)
            .find(|&it| beat_of[it].is_none() && self.instances[it].1.iter().all(|other| beat_of[*other].is_some()))
        {
            let first = self.instances[next].1.iter().map(|other| beat_of[*other].unwrap() + 1).max().unwrap_or(0);
            let shares = |other: usize| named(other).any(|object| named(next).any(|own| own == object));
            let beat = (first..).find(|beat| !(0..count).any(|other| beat_of[other] == Some(*beat) && shares(other)));
            beat_of[next] = beat;
        }
        let beat =
            |beat| (0..count).filter(|it| beat_of[*it] == Some(beat)).map(|it| self.instances[it].0.clone()).collect();
        (0..=beat_of.iter().max().unwrap().unwrap()).map(beat).collect()
    }

    /// The world after a filled beat, if the beat is valid.
    fn after(&self, beat: &[Instance], world: &World) -> Option<World> {
        let (mut next, mut busy) = (world.clone(), BTreeSet::new());
        for Instance { event, with } in beat {
            let ground = |literal: &String| {
                let fill = |text: String, (role, object): (&&str, &usize)| text.replace(role, OBJECTS[*object]);
                let fact = ROLES.iter().zip(with.iter().flatten()).fold(literal.replace('!', ""), fill);
                (fact, !literal.starts_with('!'))
            };
            let holds = |clause: &Vec<_>| clause.iter().map(ground).any(|(fact, wish)| world.contains(&fact) == wish);
            (with.iter().all(|object| busy.insert(*object)) && self.events[*event].requires.iter().all(holds))
                .then_some(())?;
            for (fact, is_true) in self.events[*event].effects.iter().map(ground) {
                _ = if is_true { next.insert(fact) } else { next.remove(&fact) };
            }
        }
        Some(next)
    }

    /// The first valid filling, with at most `spare` more events in beats of their own.
    pub fn solve(&self, beats: &[Vec<Instance>], spare: usize) -> Option<Beats> {
        self.solve_from(&self.world, beats, spare)
    }

    fn solve_from(&self, world: &World, beats: &[Vec<Instance>], spare: usize) -> Option<Beats> {
        let [first, rest @ ..] = beats else { return Some(Vec::new()) };
        let begin = |beat: &[Instance], rest, spare| {
            fillings(beat).into_iter().find_map(|filled| {
                let later = self.solve_from(&self.after(&filled, world)?, rest, spare)?;
                Some([vec![filled], later].concat())
            })
        };
        let insert = |event: usize| {
            begin(&[Instance { event, with: vec![None; self.events[event].roles] }], beats, spare.checked_sub(1)?)
        };
        begin(first, rest, spare).or_else(|| (0..self.events.len()).find_map(insert))
    }
}

/// In the order of instances, roles and objects.
fn fillings(beat: &[Instance]) -> Vec<Vec<Instance>> {
    let is_taken = |object| beat.iter().any(|instance| instance.with.contains(&Some(object)));
    let mut open =
        beat.iter().enumerate().filter_map(|(nth, it)| Some((nth, it.with.iter().position(Option::is_none)?)));
    let Some((instance, role)) = open.next() else { return vec![beat.to_vec()] };
    let with = |object| {
        let mut beat = beat.to_vec();
        beat[instance].with[role] = Some(object);
        fillings(&beat)
    };
    (0..OBJECTS.len()).filter(|object| !is_taken(*object)).flat_map(with).collect()
}
