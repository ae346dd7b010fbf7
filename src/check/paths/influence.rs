//! Which variables decide the way through a story, and which of them the story does not have to itself.

use crate::lua::Script;
use crate::model::{Body, Change, Entry, Expression, Instruction, Op, Operator, Variables};
use crate::source::{Report, SourceFile};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

pub(super) struct Influence {
    /// Read by a condition or a division, or feeding one that is. Plays that differ only in other variables go the same way.
    pub deciding: BTreeSet<String>,
    /// The deciding ones that Lua may set, or that nothing in the story sets and so are the game's; and what they feed.
    pub open: HashSet<String>,
    pub lua_decides: bool,
}

/// All that can be reached from `start` along `edges`.
fn closure<'a>(start: impl Iterator<Item = &'a str>, edges: &HashMap<&'a str, Vec<&'a str>>) -> HashSet<&'a str> {
    let (mut found, mut queue) = (HashSet::new(), start.collect::<Vec<_>>());
    while let Some(name) = queue.pop() {
        if found.insert(name) {
            queue.extend(edges.get(name).into_iter().flatten());
        }
    }
    found
}

impl Influence {
    pub fn of(entries: &[&Arc<Entry>]) -> Self {
        let (mut read, mut seen) = (Vec::new(), HashSet::new());
        let (mut sources, mut fed) = (HashMap::<&str, Vec<&str>>::new(), HashMap::<&str, Vec<&str>>::new());
        let flows =
            entries.iter().filter_map(|entry| if let Body::Flow(flow, _) = &entry.body { Some(flow) } else { None });
        for step in flows.filter(|flow| seen.insert(Arc::as_ptr(flow))).flat_map(|flow| &flow.steps) {
            match &step.op {
                Op::If { condition, .. } => read.extend(condition.variables()),
                Op::Menu(menu) => read.extend(
                    menu.options
                        .iter()
                        .flat_map(|option| &option.condition)
                        .flat_map(|condition| condition.variables()),
                ),
                Op::Assign(assignments) => {
                    for assignment in assignments {
                        let its_sources = sources.entry(&assignment.variable).or_default();
                        if let Change::Set(expression) | Change::By(_, expression) = &assignment.change {
                            its_sources.extend(expression.variables());
                            read.extend(
                                may_divide_by_zero(expression).then(|| expression.variables()).into_iter().flatten(),
                            );
                            expression
                                .variables()
                                .for_each(|source| fed.entry(source).or_default().push(&assignment.variable));
                        }
                    }
                }
                _ => {}
            }
        }
        let (deciding, lua) = (closure(read.into_iter(), &sources), lua_code(entries));
        let by_lua: HashSet<_> = deciding.iter().copied().filter(|name| may_set(&lua, name)).collect();
        let open =
            closure(deciding.iter().copied().filter(|name| !sources.contains_key(name) || by_lua.contains(name)), &fed);
        let open = open.intersection(&deciding).map(|name| name.to_string()).collect();
        Self { open, lua_decides: !by_lua.is_empty(), deciding: deciding.into_iter().map(String::from).collect() }
    }
}

/// A divisor that is written as a number is the same in every play.
fn may_divide_by_zero(expression: &Expression) -> bool {
    expression.code.windows(2).any(|pair| match pair {
        [Instruction::Push(_), _] => false,
        _ => matches!(pair, [_, Instruction::Apply(Operator::Divide | Operator::Remainder)]),
    })
}

/// The text of the entries' scripts, and of what those require as they load.
fn lua_code(entries: &[&Arc<Entry>]) -> String {
    let paths: BTreeSet<_> = entries.iter().filter_map(|entry| entry.context.script.as_ref()?.file.as_ref()).collect();
    let scripts = paths.into_iter().filter_map(|path| SourceFile::read(path, &Report::default()).ok());
    let with_modules = |file: Arc<SourceFile>| {
        Script::load(&file, 0, &Variables::default(), &[]).map_or(vec![file], |(script, _)| script.files())
    };
    scripts.flat_map(with_modules).map(|file| file.text.clone()).collect()
}

/// Whether some `cutscene.set` names this variable, or works its name out.
fn may_set(code: &str, name: &str) -> bool {
    code.split(".set")
        .skip(1)
        .filter(|call| !call.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_'))
        .any(|call| {
            let literal = call
                .trim_start()
                .strip_prefix('(')
                .and_then(|call| call.trim_start().strip_prefix(['"', '\''])?.split_once(['"', '\'']));
            literal.filter(|(_, rest)| rest.trim_start().starts_with(',')).is_none_or(|(literal, _)| literal == name)
        })
}
