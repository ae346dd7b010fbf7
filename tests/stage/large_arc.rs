//! A heist of 50 instances over 30 objects and 20 kinds of event, with half its roles open and three events missing.
//!
//! A valid story is made up first, by playing the rules at random. Then three events that it needs are taken out.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

const INSTANCES: usize = 50;
const MISSING: usize = 3;

/// The sorts of object, and how many there are of each.
const SORTS: [(&str, usize); 6] = [("thief", 8), ("guard", 7), ("guest", 4), ("door", 4), ("chest", 3), ("tool", 4)];

/// A name, roles with their sorts, clauses and effects. `;` parts the clauses and the effects, and `|` the literals.
const EVENTS: [[&str; 4]; 20] = [
    ["Recruit", "a:thief b:thief", "crew(a); !crew(b); !jailed(a)", "crew(b)"],
    ["Scout", "a:thief d:door", "crew(a); !scouted(d); !jailed(a)", "scouted(d)"],
    ["Fetch", "a:thief t:tool", "crew(a); !taken(t); !armed(a)", "taken(t); holds(a, t); armed(a)"],
    ["HandOver", "a:thief b:thief t:tool", "holds(a, t); !armed(b)", "!holds(a, t); !armed(a); holds(b, t); armed(b)"],
    ["Befriend", "a:thief g:guard", "!asleep(g); !allied(a, g); !wanted(a)|disguised(a)", "allied(a, g)"],
    ["FallOut", "a:thief g:guard", "allied(a, g); !asleep(g)", "!allied(a, g); alert(g)"],
    ["Bribe", "a:thief g:guard", "rich(a)|allied(a, g); !bribed(g); !asleep(g)", "bribed(g); !alert(g)"],
    ["Distract", "v:guest g:guard", "charmed(v); !asleep(g); !distracted(g)", "distracted(g)"],
    ["Ambush", "a:thief b:thief g:guard", "crew(a); armed(b); distracted(g); !allied(b, g)", "asleep(g); wanted(b)"],
    ["Wake", "h:guard g:guard", "!asleep(h); asleep(g); !bribed(h)", "!asleep(g); !distracted(g); alert(g)"],
    ["Charm", "a:thief v:guest", "!charmed(v); !wanted(a)|disguised(a)", "charmed(v)"],
    ["Disguise", "a:thief v:guest", "charmed(v); !disguised(a); crew(a)", "disguised(a)"],
    ["TakeKey", "a:thief g:guard", "asleep(g)|bribed(g); !keyed(a); crew(a)", "keyed(a)"],
    ["Unlock", "a:thief d:door", "scouted(d); keyed(a)|armed(a); !open(d)", "open(d)"],
    ["Lock", "g:guard d:door", "alert(g); !asleep(g); open(d)", "!open(d)"],
    ["Enter", "a:thief d:door", "open(d); crew(a); !inside(a); !jailed(a)", "inside(a)"],
    ["Crack", "a:thief c:chest t:tool", "inside(a); holds(a, t); !cracked(c)", "cracked(c)"],
    ["Loot", "a:thief c:chest", "inside(a); cracked(c); !rich(a)", "rich(a); wanted(a)"],
    ["Arrest", "g:guard a:thief", "alert(g); !asleep(g); wanted(a); !jailed(a)", "jailed(a); !inside(a)"],
    ["Rescue", "a:thief b:thief", "jailed(b); !jailed(a); keyed(a)|disguised(a)", "!jailed(b); !wanted(b)"],
];

/// An event of the story, with an object for each role.
struct Step {
    beat: usize,
    event: usize,
    with: Vec<String>,
}

/// Each with its sort.
fn roles(event: usize) -> impl Iterator<Item = (&'static str, &'static str)> {
    EVENTS[event][1].split(' ').filter_map(|role| role.split_once(':'))
}

fn objects(sort: &str) -> Vec<String> {
    let of_sort = SORTS.iter().filter(|(name, _)| *name == sort);
    of_sort.flat_map(|(_, count)| (1..=*count).map(|nth| format!("{sort}{nth}"))).collect()
}

impl Step {
    fn ground(&self, literal: &str) -> String {
        let (predicate, names) = literal.trim_end_matches(')').split_once('(').unwrap();
        let object = |name| self.with[roles(self.event).position(|(role, _)| role == name).unwrap()].as_str();
        format!("{predicate}({})", names.split(", ").map(object).collect::<Vec<_>>().join(", "))
    }

    fn clauses(&self) -> impl Iterator<Item = Vec<String>> {
        EVENTS[self.event][2].split("; ").map(|clause| clause.split('|').map(|each| self.ground(each)).collect())
    }

    fn effects(&self) -> impl Iterator<Item = String> {
        EVENTS[self.event][3].split("; ").map(|effect| self.ground(effect))
    }
}

fn first_world() -> BTreeSet<String> {
    let sorts = SORTS.iter().flat_map(|(sort, _)| objects(sort).into_iter().map(move |id| format!("{sort}({id})")));
    sorts.chain(["crew(thief1)", "crew(thief2)", "alert(guard1)"].map(String::from)).collect()
}

/// Events of one beat share no object, and speak only of their own, so their effects can apply at once.
fn story(rng: &mut Rng) -> Option<Vec<Step>> {
    let (mut world, mut steps, mut beat) = (first_world(), Vec::<Step>::new(), 0);
    for _ in 0..20_000 {
        let event = rng.usize(..EVENTS.len());
        let with: Vec<_> = roles(event).filter_map(|(_, sort)| rng.choice(objects(sort))).collect();
        let mut busy: BTreeSet<_> = steps.iter().filter(|step| step.beat == beat).flat_map(|step| &step.with).collect();
        let is_free = with.iter().all(|object| busy.insert(object));
        let step = Step { beat, event, with };
        let holds = |literal: &String| world.contains(literal.trim_start_matches('!')) != literal.starts_with('!');
        if is_free && step.clauses().all(|clause| clause.iter().any(holds)) {
            for effect in step.effects() {
                _ = if let Some(fact) = effect.strip_prefix('!') { world.remove(fact) } else { world.insert(effect) };
            }
            steps.push(step);
            beat += usize::from(rng.u8(..3) == 0);
        }
        beat += usize::from(rng.u8(..200) == 0);
        if steps.len() == INSTANCES + MISSING {
            return Some(steps);
        }
    }
    None
}

/// A step that is taken out, and a later one that cannot do without its fact.
struct Gap {
    giver: usize,
    needer: usize,
    fact: String,
}

/// Each of these predicates is made true by one kind of event, which makes none of the others true: so it takes an
/// event of its own to close each gap.
fn gaps(steps: &[Step], rng: &mut Rng) -> Option<Vec<Gap>> {
    let mut predicates = ["crew(", "scouted(", "charmed(", "distracted(", "open(", "inside(", "cracked(", "asleep("];
    rng.shuffle(&mut predicates);
    let gap = |predicate: &&str| {
        let found = (0..steps.len()).filter_map(|giver| {
            let fact = steps[giver].effects().find(|effect| effect.starts_with(predicate))?;
            let needer = steps.iter().position(|step| step.clauses().any(|clause| clause == [fact.as_str()]))?;
            let givers = steps[..needer].iter().filter(|step| step.effects().any(|effect| effect == fact));
            (giver < needer && givers.count() == 1).then_some(Gap { giver, needer, fact })
        });
        rng.choice(found.collect::<Vec<_>>())
    };
    let gaps: Vec<_> = predicates.iter().filter_map(gap).take(MISSING).collect();
    let is_seen = gaps.iter().all(|gap| gaps.iter().all(|other| other.giver != gap.needer));
    (gaps.len() == MISSING && is_seen).then_some(gaps)
}

/// Whether a role must stay named, lest another object in it close a gap.
fn is_pinned(steps: &[Step], index: usize, role: usize, gaps: &[Gap]) -> bool {
    let (step, object) = (&steps[index], format!("({})", steps[index].with[role]));
    gaps.iter().any(|gap| {
        let rival = format!("{}{object}", gap.fact.split('(').next().unwrap());
        (index == gap.needer && rival == gap.fact) || (index < gap.needer && step.effects().any(|fact| fact == rival))
    })
}

fn instances(steps: &[Step], gaps: &[Gap], rng: &mut Rng) -> Vec<Value> {
    let kept: Vec<_> = (0..steps.len()).filter(|index| gaps.iter().all(|gap| gap.giver != *index)).collect();
    let mut open: Vec<_> =
        kept.iter().flat_map(|&index| (0..steps[index].with.len()).map(move |role| (index, role))).collect();
    let half = open.len().div_ceil(2);
    open.retain(|&(index, role)| !is_pinned(steps, index, role, gaps));
    rng.shuffle(&mut open);
    open.truncate(half);
    let instance = |&index: &usize| {
        let step = &steps[index];
        let named = roles(step.event).enumerate().filter(|(role, _)| !open.contains(&(index, *role)));
        let with: Map<_, _> = named.map(|(role, (name, _))| (name.into(), json!(step.with[role]))).collect();
        let earlier = kept.iter().rfind(|other| steps[**other].beat < step.beat);
        let after: Vec<_> = earlier.iter().map(|other| format!("step{other}")).collect();
        json!({ "id": format!("step{index}"), "event": EVENTS[step.event][0], "with": with, "after": after })
    };
    kept.iter().map(instance).collect()
}

fn event(index: usize) -> (String, Value) {
    let [name, _, requires, effects] = EVENTS[index];
    let sorts = roles(index).map(|(role, sort)| json!([format!("{sort}({role})")]));
    let requires: Value = sorts.chain(requires.split("; ").map(|clause| clause.split('|').collect())).collect();
    let (roles, effects): (Value, Value) = (roles(index).map(|role| role.0).collect(), effects.split("; ").collect());
    (name.into(), json!({ "roles": roles, "requires": requires, "effects": effects }))
}

pub fn large_arc(seed: u64) -> Value {
    let rng = &mut Rng::with_seed(seed);
    let (steps, gaps) = loop {
        if let Some(found) = story(rng).and_then(|steps| gaps(&steps, rng).map(|gaps| (steps, gaps))) {
            break found;
        }
    };
    json!({
        "arc": "heist",
        "objects": SORTS.iter().flat_map(|(sort, _)| objects(sort)).collect::<Value>(),
        "world": first_world(),
        "events": (0..EVENTS.len()).map(event).collect::<Map<_, _>>(),
        "instances": instances(&steps, &gaps, rng),
    })
}
