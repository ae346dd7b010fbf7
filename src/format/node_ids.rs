//! The ids within one graph: each is used once, and whatever refers to one finds it.

use crate::source::{Code, Fields, Place, Problem, Report, names};
use std::collections::HashMap;
use std::slice;

/// A message names no more of a cycle's members than this.
const MOST_MEMBERS_NAMED: usize = 20;

/// The ids of one kind of thing. Each has an index, in the order in which they were added.
pub(super) struct Ids {
    /// What a message calls the things that have these ids, such as "node".
    noun: &'static str,
    in_order: Vec<WrittenId>,
    /// The index of each id, without the space around it. A repeated id keeps its first index.
    indices: HashMap<String, usize>,
    hints: names::Hints,
}

struct WrittenId {
    id: String,
    place: Place,
}

impl Ids {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, in_order: Vec::new(), indices: HashMap::new(), hints: names::Hints::default() }
    }

    /// The ids of what `Fields::objects_with_ids` gives. An object's index is also that of its id.
    pub fn of_all(noun: &'static str, objects: &[Fields]) -> Self {
        let mut ids = Self::new(noun);
        for fields in objects {
            let id = fields.name("id").unwrap_or_default();
            ids.add(id, fields.place_of("id"), fields.reader.report);
        }
        ids
    }

    /// Gives an id the next index, and reports it if it is there already. An empty id may be repeated.
    pub fn add(&mut self, id: String, place: Place, report: &Report) {
        let index = self.in_order.len();
        let first_index = *self.indices.entry(id.trim().into()).or_insert(index);
        if first_index != index && !id.is_empty() {
            let earlier = &self.in_order[first_index].place;
            let message = format!("the {} `{id}` is there twice: at {earlier}, and here", self.noun);
            report.add(Problem::error(Code::RepeatedId, message).at(place.clone()).cure("rename one of them"));
        }
        self.in_order.push(WrittenId { id, place });
    }

    pub fn id(&self, index: usize) -> &str {
        &self.in_order[index].id
    }

    pub fn place(&self, index: usize) -> Place {
        self.in_order[index].place.clone()
    }

    pub fn has(&self, id: &str) -> bool {
        self.indices.contains_key(id.trim())
    }

    /// The index of an id. An unknown id is reported at `place`.
    pub fn find(&self, id: &str, place: Place, report: &Report) -> Option<usize> {
        let index = self.indices.get(id.trim()).copied();
        if index.is_none() {
            report.add(self.unknown_id(id).at(place));
        }
        index
    }

    fn unknown_id(&self, id: &str) -> Problem {
        let known = self.in_order.iter().map(|written| written.id.as_str());
        let hint = self.hints.give(|| Some(names::suggest(id, known)));
        let cure = hint.unwrap_or_else(|| "add it, or mend the id".into());
        Problem::error(Code::UnknownId, format!("there is no {} `{id}`", self.noun)).cure(cure)
    }

    /// The index of the id at a key, if the key is there and not empty.
    pub fn at(&self, fields: &Fields, key: &'static str) -> Option<usize> {
        let id = fields.name(key)?;
        self.find(&id, fields.place_of(key), fields.reader.report)
    }

    /// The indices of the ids in the list at a key.
    pub fn all_at(&self, fields: &Fields, key: &'static str) -> Vec<usize> {
        let reader = fields.reader;
        let index_of = |json| {
            let id: String = reader.read(key, json)?;
            self.find(&id, reader.place(json), reader.report)
        };
        fields.items(key).filter_map(index_of).collect()
    }

    /// The first cycle among the ids, as an error that names its members.
    /// `next` gives the indices that an index leads to, and `edges` is what the message calls those links.
    pub fn cycle_problem<'a>(&self, next: impl Fn(usize) -> &'a Vec<usize>, edges: &str) -> Option<Problem> {
        let members = first_cycle(self.in_order.len(), next)?;
        let first = members[0];

        let named_members = members.into_iter().take(MOST_MEMBERS_NAMED).chain([first]);
        let names: Vec<_> = named_members.map(|member| format!("`{}`", self.id(member))).collect();
        let message = format!("the {edges} make a cycle: {}", names.join(" → "));
        Some(Problem::error(Code::Cycle, message).at(self.place(first)).cure("remove one of them"))
    }
}

/// A node on the path of a depth-first search.
struct PathNode<'a> {
    index: usize,
    untried_next: slice::Iter<'a, usize>,
}

/// The members of the first cycle that a depth-first search meets, in order.
/// The search keeps its own stack, so that no length of path can overflow the thread's.
fn first_cycle<'a>(node_count: usize, next: impl Fn(usize) -> &'a Vec<usize>) -> Option<Vec<usize>> {
    let path_node = |index| PathNode { index, untried_next: next(index).iter() };
    let mut is_on_path = vec![false; node_count];
    let mut is_seen = vec![false; node_count];

    for root in 0..node_count {
        let mut path = vec![path_node(root)];
        while let Some(last) = path.last_mut() {
            is_on_path[last.index] = true;
            is_seen[last.index] = true;

            let Some(&target) = last.untried_next.next() else {
                is_on_path[last.index] = false;
                path.pop();
                continue;
            };
            if is_on_path[target] {
                return Some(path.iter().map(|node| node.index).skip_while(|index| *index != target).collect());
            }
            if !is_seen[target] {
                path.push(path_node(target));
            }
        }
    }
    None
}
