//! Giving each instance its tree, and making sure that every beat can end.

use super::plan::{Draft, Plan, Rules, Written};
use crate::format::lowering::Lowering;
use crate::lua::{LuaTree, Script};
use crate::model::{Action, Destination, Instance, Lasts, Line, Literal, Millis, Pace, Tree, Variables, World, xy};
use crate::source::{Code, Place, Problem, SourceFile, names};

pub(super) fn grow(rules: &Rules, plan: &Plan, beats: &mut [Vec<Instance>], world: &World, lowering: &Lowering) {
    let mut script = None;
    for (draft, instance) in plan.iter().flatten().zip(beats.iter_mut().flatten()) {
        let Some((function, place)) = &rules.events[draft.event].tree else { continue };
        let Some(script) = script.get_or_insert_with(|| lowering.report.keep(load(lowering, place))) else { return };
        match build(script, function, draft, rules, place) {
            Ok(tree) => instance.tree = tree,
            Err(problem) => {
                let message = format!("the tree of `{}` cannot be built: {}", instance.id, problem.message);
                // The script may be stuck, and each further call would wait for it.
                return lowering.report.add(Problem {
                    message,
                    place: problem.place.or(Some(place.clone())),
                    ..problem
                });
            }
        }
    }
    let mut world = world.clone();
    for beat in beats {
        let outcomes: Vec<_> = beat.iter().map(|instance| outcome(&instance.tree, &world)).collect();
        lowering.report.extend(endless(beat, &outcomes).map(|instance| {
            let problem = Problem::error(
                Code::EndlessLoop,
                format!("the tree of `{}` never ends, and nothing stops it", instance.id),
            );
            problem
                .at(instance.place.clone())
                .cure("give its `loop` a count or a `race`, or name it in another instance's `terminates`")
        }));
        beat.iter()
            .zip(outcomes)
            .filter(|(_, outcome)| outcome.may_succeed || !outcome.may_fail)
            .for_each(|(instance, _)| world.apply(&instance.effects));
    }
}

/// The event of the first inserted instance whose tree never ends. Other faults are left for `grow` to report.
pub(super) fn endless_insertion(rules: &Rules, plan: &Plan, lowering: &Lowering) -> Option<usize> {
    let (mut world, mut script) = (rules.first_world(), None);
    for draft in plan.iter().flatten() {
        let event = &rules.events[draft.event];
        if let Some((function, place)) = event.tree.as_ref().filter(|_| draft.inserted) {
            let script = script.get_or_insert_with(|| load(lowering, place).ok()).as_ref()?;
            let Outcome { may_succeed, may_fail } =
                outcome(&build(script, function, draft, rules, place).ok()?, &world);
            if !may_succeed && !may_fail {
                return Some(draft.event);
            }
        }
        world.apply(&event.effects.iter().map(|effect| rules.literal(effect, draft)).collect::<Vec<_>>());
    }
    None
}

fn build(script: &Script, function: &str, draft: &Draft, rules: &Rules, place: &Place) -> Result<Tree, Problem> {
    let actors = draft.with.iter().flatten().map(|object| rules.objects[*object].0.clone()).collect();
    tree(script.tree(function, actors)?, rules, place)
}

fn load(lowering: &Lowering, wanted_at: &Place) -> Result<Script, Problem> {
    let none = || {
        Problem::error(Code::MissingAsset, "this tree needs a Lua script, and there is none")
            .at(wanted_at.clone())
            .cure("name it with \"script\" at the top of the file")
    };
    let script = lowering.script().ok_or_else(none)?;
    let path = script.file.as_ref().ok_or_else(|| script.problem.as_deref().cloned().unwrap_or_else(none))?;
    let file = SourceFile::read(path, lowering.report)?;
    Ok(Script::load(&file, lowering.options.seed, &Variables::default(), lowering.roots())?.0)
}

fn tree(sketch: LuaTree, rules: &Rules, place: &Place) -> Result<Tree, Problem> {
    let LuaTree { kind, children, actor, target, name, number, point } = sketch;
    let find = |id: &str| {
        let unknown = || {
            Problem::error(Code::UnknownId, format!("there is no object `{id}`"))
                .cure(names::suggest(id, rules.objects.iter().map(|(name, _)| name.as_str())))
        };
        rules.objects.iter().find(|(name, _)| name == id).map(|(_, actor)| *actor).ok_or_else(unknown)
    };
    let (actor, target) = (actor.as_deref().map(find).transpose()?, target.as_deref().map(find).transpose()?);
    let mut children = children.into_iter().map(|child| tree(child, rules, place)).collect::<Result<Vec<_>, _>>()?;
    let (name, length) = (name.as_deref().map(names::composed), number.and_then(|ms| Millis::checked(ms).ok()));
    let action = match (kind.as_str(), actor, target, name, point) {
        ("sequence", ..) => return Ok(Tree::Sequence(children)),
        ("selector", ..) => return Ok(Tree::Selector(children)),
        ("parallel", ..) => return Ok(Tree::Parallel(children)),
        ("race", ..) => return Ok(Tree::Race(children)),
        ("loop", ..) if children.len() == 1 => {
            return Ok(Tree::Loop(Box::new(children.remove(0)), number.map(|times| times as u64)));
        }
        ("holds", _, _, Some(text), _) => {
            let Written { is_true, predicate, names } =
                Written::read(&text).ok_or_else(|| Problem::error(Code::BadValue, format!("`{text}` is no fact")))?;
            names.iter().try_for_each(|name| find(name).map(drop))?;
            return Ok(Tree::Holds(Literal { fact: Written::spelt(predicate, &names), is_true }));
        }
        ("use", Some(actor), Some(target), Some(name), _) => {
            let gesture = Action::Animate { actor, name: name.clone(), lasts: Lasts::OnePass };
            return Ok(Tree::Sequence(vec![Tree::Act(Action::Use { actor, target, name }), Tree::Act(gesture)]));
        }
        ("wait", ..) => Action::Wait(length.unwrap_or_default()),
        ("go_to", Some(actor), Some(target), ..) => Action::Move { actor, to: Destination::Actor(target), speed: None },
        ("go_to", Some(actor), _, _, Some((x, y))) if x.hypot(y) <= 2e6 => {
            Action::Move { actor, to: Destination::Point(xy(x, y)), speed: None }
        }
        ("turn_to", Some(actor), Some(target), ..) => Action::Turn { actor, target, speed: Action::USUAL_TURN_SPEED },
        ("say", actor, _, Some(text), _) => Action::Say {
            actor,
            line: Box::new(Line::plain(text, length.map_or(Pace::Reading, Pace::Timed), place.clone())),
        },
        ("gesture", Some(actor), _, Some(name), _) => {
            Action::Animate { actor, name, lasts: length.map_or(Lasts::OnePass, Lasts::For) }
        }
        ("icon", Some(actor), _, name, _) => Action::Icon { actor, name },
        _ => {
            return Err(Problem::error(Code::Lua, format!("a node of the kind `{kind}` makes no sense"))
                .cure("build trees with `sequence` and its kin, and leave their tables as they are"));
        }
    };
    Ok(Tree::Act(action))
}

/// How a tree can end. If neither, it never does.
#[derive(Clone, Copy)]
struct Outcome {
    may_succeed: bool,
    may_fail: bool,
}

fn outcome(tree: &Tree, world: &World) -> Outcome {
    let of = |children: &[Tree]| children.iter().map(|child| outcome(child, world)).collect::<Vec<_>>();
    let (succeeds, fails) = (|outcome: &Outcome| outcome.may_succeed, |outcome: &Outcome| outcome.may_fail);
    // In turn: whether all of them may go one way, and whether one that is come to may go the other.
    let in_turn = |outcomes: Vec<Outcome>, goes_on: fn(&Outcome) -> bool, stops: fn(&Outcome) -> bool| {
        let passed = outcomes.iter().take_while(|outcome| goes_on(outcome)).count();
        (passed == outcomes.len(), outcomes.iter().take(passed + 1).any(stops))
    };
    let (may_succeed, may_fail) = match tree {
        Tree::Act(_) | Tree::Graph { .. } | Tree::Loop(_, Some(0)) => (true, false),
        Tree::Holds(literal) => (world.holds(literal), !world.holds(literal)),
        Tree::Sequence(children) => in_turn(of(children), succeeds, fails),
        Tree::Selector(children) => {
            let (may_fail, may_succeed) = in_turn(of(children), fails, succeeds);
            (may_succeed, may_fail)
        }
        Tree::Parallel(children) | Tree::Race(children) => {
            let outcomes = of(children);
            (
                outcomes.iter().all(succeeds) || (matches!(tree, Tree::Race(_)) && outcomes.iter().any(succeeds)),
                outcomes.iter().any(fails),
            )
        }
        Tree::Loop(child, times) => {
            let round = outcome(child, world);
            (round.may_succeed && times.is_some(), round.may_fail)
        }
    };
    Outcome { may_succeed, may_fail }
}

fn endless<'a>(beat: &'a [Instance], outcomes: &[Outcome]) -> impl Iterator<Item = &'a Instance> {
    let mut ends: Vec<_> = outcomes.iter().map(|outcome| outcome.may_succeed || outcome.may_fail).collect();
    let mut queue: Vec<_> = (0..beat.len()).filter(|index| ends[*index]).collect();
    while let Some(index) = queue.pop() {
        queue.extend(beat[index].terminates.iter().filter(|target| !std::mem::replace(&mut ends[**target], true)));
    }
    beat.iter().zip(ends).filter(|(_, ends)| !ends).map(|(instance, _)| instance)
}
