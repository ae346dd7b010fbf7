//! Which of a node's branches belongs to which of its ports.

use crate::model::{Expression, Label};
use crate::source::{Fields, Place, names};
use std::cmp::Reverse;

/// An editor may put a prefix before a port's id in a handle, as in `choice-yes`. These letters end such a prefix.
const PREFIX_ENDS: [char; 3] = ['-', '_', ':'];
/// The search for a misspelt id tries no more ways than this to cut a prefix off a handle.
const MOST_PREFIXES_TRIED: usize = 4;
/// A name of fewer letters than this is too short to be taken for a slip.
const SHORTEST_SLIP: usize = 3;
/// The id of the port that a condition node takes when none of its arms is true.
const ELSE_ID: &str = "else";

/// A way out of a node: a choice, an arm or a random output.
pub(super) struct Port {
    pub id: Option<String>,
    pub label: String,
    pub place: Place,
    /// Where the steps that lead on from the port begin.
    pub start: Label,
}

/// A link from one of a node's ports to another node.
pub(super) struct Branch {
    pub target: Label,
    /// The editor's name for the port that the branch leaves from.
    pub handle: Option<String>,
    pub label: String,
    pub condition: Option<Expression>,
    pub place: Place,
}

impl Port {
    pub fn read(fields: &Fields, start: Label) -> Self {
        Self { id: fields.name("id"), label: fields.or_default("label"), place: fields.place(), start }
    }

    pub fn for_else(place: Place, start: Label) -> Self {
        Self { id: Some(ELSE_ID.into()), label: "Else".into(), place, start }
    }

    pub fn unnamed(place: Place, start: Label) -> Self {
        Self { id: None, label: String::new(), place, start }
    }

    /// The length of this port's id, if a handle names it: either alone, or after a prefix.
    fn length_of_id_in(&self, handle: &str) -> Option<usize> {
        let id = self.id.as_deref()?;
        let is_named = match handle.strip_suffix(id) {
            Some(prefix) => prefix.is_empty() || prefix.ends_with(PREFIX_ENDS),
            None => id == ELSE_ID && handle.eq_ignore_ascii_case(ELSE_ID),
        };
        is_named.then_some(id.len())
    }
}

/// For each port, the indices of its branches. A branch goes by its handle, else by its label, else by its order.
pub(super) fn assign_branches(ports: &[Port], branches: &[Branch]) -> Vec<Vec<usize>> {
    if ports.len() == 1 {
        return vec![(0..branches.len()).collect()];
    }
    let mut branches_by_port = vec![Vec::new(); ports.len()];

    let mut unmatched_by_handle = Vec::new();
    for (index, branch) in branches.iter().enumerate() {
        match branch.handle.as_ref().and_then(|handle| port_named_by(handle, ports)) {
            Some(port) => branches_by_port[port].push(index),
            None => unmatched_by_handle.push(index),
        }
    }

    let mut unmatched_by_label = Vec::new();
    for index in unmatched_by_handle {
        match port_labelled(&branches[index].label, ports, &branches_by_port) {
            Some(port) => branches_by_port[port].push(index),
            None => unmatched_by_label.push(index),
        }
    }

    let free_ports = branches_by_port.iter_mut().filter(|indices| indices.is_empty());
    for (indices, index) in free_ports.zip(unmatched_by_label) {
        indices.push(index);
    }
    branches_by_port
}

/// Of the ports whose ids a handle ends with, the one with the longest id wins, and then the first.
fn port_named_by(handle: &str, ports: &[Port]) -> Option<usize> {
    let named = ports.iter().enumerate().filter_map(|(index, port)| Some((index, port.length_of_id_in(handle)?)));
    let (index, _) = named.min_by_key(|(_, id_length)| Reverse(*id_length))?;
    Some(index)
}

/// Of the ports with a like label, one with no branch yet wins, then one spelt exactly so, and then the first.
fn port_labelled(label: &str, ports: &[Port], branches_by_port: &[Vec<usize>]) -> Option<usize> {
    if label.is_empty() {
        return None;
    }

    let alike = (0..ports.len()).filter(|port| names::same(&ports[*port].label, label));
    alike.min_by_key(|port| {
        let has_branch = !branches_by_port[*port].is_empty();
        let is_spelt_otherwise = ports[*port].label != label;
        (has_branch, is_spelt_otherwise)
    })
}

/// The id that a handle is a slip for, if it names no port. An editor's own handles, such as `out-0`, resemble none.
pub(super) fn id_meant_by<'a>(handle: &str, ports: &'a [Port]) -> Option<&'a str> {
    if ports.iter().any(|port| port.length_of_id_in(handle).is_some()) {
        return None;
    }

    let prefix_ends = handle.match_indices(PREFIX_ENDS).take(MOST_PREFIXES_TRIED);
    let without_prefixes = prefix_ends.map(|(prefix_end, _)| &handle[prefix_end + 1..]);
    let candidates = [handle].into_iter().chain(without_prefixes);

    let ids = ports.iter().filter_map(|port| port.id.as_deref());
    candidates.filter(|name| name.chars().count() >= SHORTEST_SLIP).find_map(|name| names::nearest(name, ids.clone()))
}
