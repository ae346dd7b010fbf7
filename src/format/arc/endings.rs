//! Making sure that every beat can end.

use crate::model::{Instance, Tree, World};
use crate::source::{Code, Problem, Report};

/// The ways in which a tree can end. If it has neither, it never does.
#[derive(Clone, Copy)]
pub(super) struct TreeEndings {
    may_succeed: bool,
    may_fail: bool,
}

impl TreeEndings {
    const SUCCESS: Self = Self { may_succeed: true, may_fail: false };
    const FAILURE: Self = Self { may_succeed: false, may_fail: true };

    /// `world` is as the tree's beat finds it.
    pub fn of(tree: &Tree, world: &World) -> Self {
        let of_each = |children: &[Tree]| children.iter().map(|child| Self::of(child, world)).collect::<Vec<_>>();

        match tree {
            Tree::Act(_) | Tree::Graph { .. } | Tree::Loop(_, Some(0)) => Self::SUCCESS,
            Tree::Holds(literal) if world.holds(literal) => Self::SUCCESS,
            Tree::Holds(_) => Self::FAILURE,
            Tree::Sequence(children) => Self::of_sequence(&of_each(children)),
            Tree::Selector(children) => Self::of_selector(&of_each(children)),
            Tree::Parallel(children) => Self::of_parallel(&of_each(children)),
            Tree::Race(children) => Self::of_race(&of_each(children)),
            Tree::Loop(child, times) => {
                let round = Self::of(child, world);
                Self { may_succeed: round.may_succeed && times.is_some(), may_fail: round.may_fail }
            }
        }
    }

    /// A sequence comes to a child only if all those before it succeed.
    fn of_sequence(children: &[Self]) -> Self {
        let passed = children.iter().take_while(|child| child.may_succeed).count();
        let mut reached = children.iter().take(passed + 1);
        Self { may_succeed: passed == children.len(), may_fail: reached.any(|child| child.may_fail) }
    }

    /// A selector comes to a child only if all those before it fail.
    fn of_selector(children: &[Self]) -> Self {
        let passed = children.iter().take_while(|child| child.may_fail).count();
        let mut reached = children.iter().take(passed + 1);
        Self { may_succeed: reached.any(|child| child.may_succeed), may_fail: passed == children.len() }
    }

    fn of_parallel(children: &[Self]) -> Self {
        Self {
            may_succeed: children.iter().all(|child| child.may_succeed),
            may_fail: children.iter().any(|child| child.may_fail),
        }
    }

    fn of_race(children: &[Self]) -> Self {
        Self {
            may_succeed: children.is_empty() || children.iter().any(|child| child.may_succeed),
            may_fail: children.iter().any(|child| child.may_fail),
        }
    }

    pub fn may_end(self) -> bool {
        self.may_succeed || self.may_fail
    }

    fn can_only_fail(self) -> bool {
        self.may_fail && !self.may_succeed
    }
}

/// Reports each instance whose tree never ends, and that no other stops.
pub(super) fn report_endless_instances(beats: &[Vec<Instance>], first_world: &World, report: &Report) {
    let mut world = first_world.clone();

    for beat in beats {
        let endings: Vec<_> = beat.iter().map(|instance| TreeEndings::of(&instance.tree, &world)).collect();
        let ends = which_end(beat, &endings);

        for (index, instance) in beat.iter().enumerate() {
            if !ends[index] {
                report.add(never_ends(instance));
            }
            if !endings[index].can_only_fail() {
                world.apply(&instance.effects);
            }
        }
    }
}

/// For each instance of a beat, whether it ends by itself or is terminated by one that ends.
fn which_end(beat: &[Instance], endings: &[TreeEndings]) -> Vec<bool> {
    let mut ends: Vec<_> = endings.iter().map(|endings| endings.may_end()).collect();
    let mut to_follow: Vec<_> = (0..beat.len()).filter(|index| ends[*index]).collect();

    while let Some(index) = to_follow.pop() {
        for &terminated in &beat[index].terminates {
            if !ends[terminated] {
                ends[terminated] = true;
                to_follow.push(terminated);
            }
        }
    }
    ends
}

fn never_ends(instance: &Instance) -> Problem {
    Problem::error(Code::EndlessLoop, format!("the tree of `{}` never ends, and nothing stops it", instance.id))
        .at(instance.place.clone())
        .cure("give its `loop` a count or a `race`, or name it in another instance's `terminates`")
}
