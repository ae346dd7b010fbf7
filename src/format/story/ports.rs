//! Which of a node's branches belongs to which of its ports.

use crate::model::{Expression, Label};
use crate::source::{Fields, Place, names};

const PREFIX_ENDS: [char; 3] = ['-', '_', ':'];

/// A choice, an arm or a random output.
pub(super) struct Port {
    pub id: Option<String>,
    pub label: String,
    pub place: Place,
}

pub(super) struct Branch {
    pub target: Label,
    pub handle: Option<String>,
    pub label: String,
    pub condition: Option<Expression>,
    pub place: Place,
}

impl Port {
    pub fn of(fields: &Fields) -> Self {
        Self { id: fields.name("id"), label: fields.or_default("label"), place: fields.place() }
    }

    pub fn otherwise(place: Place) -> Self {
        Self { id: Some("else".into()), label: "Else".into(), place }
    }

    /// How well a handle names it: the longer the id that the handle ends with, the better.
    fn claim(&self, handle: &str) -> Option<usize> {
        let id = self.id.as_ref()?;
        let prefix = handle
            .strip_suffix(id.as_str())
            .or_else(|| (id == "else" && handle.eq_ignore_ascii_case(id)).then_some(""))?;
        (prefix.is_empty() || prefix.ends_with(PREFIX_ENDS)).then_some(id.len())
    }
}

/// The id that a handle is a slip for, if it names no port. An editor's own handles, such as `out-0`, resemble none.
pub(super) fn meant_by<'a>(handle: &str, ports: &'a [Port]) -> Option<&'a str> {
    if ports.iter().any(|port| port.claim(handle).is_some()) {
        return None;
    }
    let tails = handle.match_indices(PREFIX_ENDS).take(4).map(|(at, _)| &handle[at + 1..]);
    let ids = || ports.iter().filter_map(|port| port.id.as_deref());
    [handle]
        .into_iter()
        .chain(tails)
        .filter(|name| name.chars().count() > 2)
        .find_map(|name| names::nearest(name, ids()))
}

/// For each port, the indices of its branches: by handle, else by label, else in order.
pub(super) fn wire(ports: &[Port], branches: &[Branch]) -> Vec<Vec<usize>> {
    if let [_] = ports {
        return vec![(0..branches.len()).collect()];
    }
    let mut wiring = vec![Vec::new(); ports.len()];
    let mut left: Vec<_> = (0..branches.len()).collect();
    left.retain(|branch| {
        let claims = ports.iter().enumerate().filter_map(|(index, port)| {
            Some((port.claim(branches[*branch].handle.as_ref()?)?, std::cmp::Reverse(index)))
        });
        claims.max().map(|(_, port)| wiring[port.0].push(*branch)).is_none()
    });
    left.retain(|branch| {
        let label = &branches[*branch].label;
        let alike = (0..ports.len()).filter(|port| !label.is_empty() && names::same(&ports[*port].label, label));
        alike
            .min_by_key(|port| (!wiring[*port].is_empty(), ports[*port].label != *label))
            .map(|port| wiring[port].push(*branch))
            .is_none()
    });
    wiring.iter_mut().filter(|wired| wired.is_empty()).zip(left).for_each(|(wired, branch)| wired.push(branch));
    wiring
}
