//! A painting's layers inside their groups, and finding one by its address.

use super::fault::Fault;
use super::layer::{Layer, Unit};
use super::record::{Record, Role};
use crate::source::{limits, names};
use std::collections::HashMap;
use std::path::PathBuf;

/// Gives the top-level layers, from the bottom up.
pub(super) fn nest(records: Vec<Record>) -> Result<Vec<Layer>, Fault> {
    let unpaired = || Fault::damaged("one of its groups lacks its start or its end");
    let mut layers = Vec::new();
    let mut outer_lists = Vec::new();
    for Record { mut layer, role } in records {
        match role {
            Role::Layer => layers.push(layer),
            Role::StartOfGroup if outer_lists.len() == limits::GROUP_DEPTH => {
                let excess = "has groups more than 16 deep, which is the limit".into();
                return Err(Fault::Limit { excess, cure: "merge or ungroup the innermost" });
            }
            Role::StartOfGroup => outer_lists.push(std::mem::take(&mut layers)),
            Role::Group => {
                layer.layers = std::mem::replace(&mut layers, outer_lists.pop().ok_or_else(unpaired)?);
                layers.push(layer);
            }
        }
    }
    if !outer_lists.is_empty() {
        return Err(unpaired());
    }

    give_addresses(&mut layers, "", &mut Addresses::default());
    Ok(layers)
}

fn give_addresses(layers: &mut [Layer], prefix: &str, addresses: &mut Addresses) {
    for layer in layers {
        layer.address = addresses.claim(format!("{prefix}{}", as_in_a_path(&layer.address)));
        give_addresses(&mut layer.layers, &format!("{}/", layer.address), addresses);
    }
}

/// A path is trimmed, and has only forward slashes.
fn as_in_a_path(name: &str) -> String {
    let name = name.replace(char::is_control, "").replace('\\', "/");
    if name.trim().is_empty() { "unnamed".into() } else { names::composed(name.trim()) }
}

/// How many layers have asked for each address. They are compared as paths, since that is how pictures are.
#[derive(Default)]
struct Addresses(HashMap<PathBuf, usize>);

impl Addresses {
    /// The second layer to ask for `Tree` gets `Tree#2`.
    fn claim(&mut self, mut address: String) -> String {
        loop {
            let count = self.0.entry(format!("#{address}").into()).or_default();
            *count += 1;
            if *count == 1 {
                return address;
            }
            address = format!("{address}#{count}");
        }
    }
}

/// A layer, and what it lies in.
pub(super) struct FoundLayer<'a> {
    pub unit: Unit<'a>,
    /// The layer that it is clipped to.
    pub base: Option<&'a Layer>,
    /// The innermost comes first.
    pub groups: Vec<&'a Layer>,
}

pub(super) fn find<'a>(layers: &'a [Layer], address: &str) -> Option<FoundLayer<'a>> {
    for unit in Unit::among(layers) {
        if unit.base.address == address {
            return Some(FoundLayer { unit, base: None, groups: Vec::new() });
        }
        if let Some(clipped) = unit.all_clipped().iter().find(|layer| layer.address == address) {
            return Some(FoundLayer { unit: Unit::alone(clipped), base: Some(unit.base), groups: Vec::new() });
        }
    }

    layers.iter().find_map(|group| {
        let mut found = find(&group.layers, address)?;
        found.groups.push(group);
        Some(found)
    })
}

/// The cure for an address that no layer has.
pub(super) fn suggest(layers: &[Layer], address: &str) -> String {
    let mut known = Vec::new();
    gather_addresses(layers, &mut known);
    if known.is_empty() {
        return "it has no layers; leave out the `#` and what follows".into();
    }

    match nearest(address, &known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => names::listed(known),
    }
}

/// The right name in the wrong group, or in none, is as likely a slip as a wrong letter.
fn nearest<'a>(address: &str, known: &[&'a str]) -> Option<&'a str> {
    let addresses = || known.iter().copied();
    let named = |name| addresses().find(|known| names::same(own_name(known), name));

    let in_another_case = addresses().find(|known| names::same(known, address));
    in_another_case
        .or_else(|| named(own_name(address)))
        .or_else(|| names::nearest(address, addresses()))
        .or_else(|| named(names::nearest(own_name(address), addresses().map(own_name))?))
}

fn own_name(address: &str) -> &str {
    address.rsplit('/').next().unwrap_or(address)
}

fn gather_addresses<'a>(layers: &'a [Layer], found: &mut Vec<&'a str>) {
    for layer in layers {
        found.push(&layer.address);
        gather_addresses(&layer.layers, found);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_layers_get_one_address() {
        let mut addresses = Addresses::default();
        let claimed = ["a", "a", "a#2", "a", "a/"].map(|name| addresses.claim(name.into()));
        assert_eq!(claimed, ["a", "a#2", "a#2#2", "a#3", "a/#4"]);
    }

    #[test]
    fn any_name_can_be_written_in_a_path() {
        assert_eq!([" Sky \0", "a\\b", "", "и\u{306}"].map(as_in_a_path), ["Sky", "a/b", "unnamed", "й"]);
    }
}
