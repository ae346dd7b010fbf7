//! Finding a layer that is fading in at some time, without a pass over all the layers.

use super::layer_tree::LayerNode;
use crate::model::Millis;
use crate::source::Sorting;
use std::ops::Range;

/// The fade-ins of some of a shot's layers. A layer is known by its index among them all.
pub(super) struct FadeIns {
    /// When each layer starts, the earliest first.
    starts: Vec<Millis>,
    /// For each layer, its place in `starts`.
    ranks: Vec<usize>,
    /// A binary tree over `starts`. Its root is node 1, and the children of node `n` are `2n` and `2n + 1`.
    nodes: Vec<Option<Summary>>,
}

/// What is known of all the fade-ins under one node.
#[derive(Clone, Copy)]
struct Summary {
    latest_end: Millis,
    lowest_layer: usize,
}

/// A node, and the stretch of `FadeIns::starts` that is under it.
struct Subtree {
    node: usize,
    ranks: Range<usize>,
}

impl FadeIns {
    /// It has no fade-in yet, but room for that of each layer.
    pub fn empty(layers: &[LayerNode]) -> Self {
        let start_of = |index: &usize| layers[*index].coming.start;
        let mut by_start: Vec<_> = (0..layers.len()).collect();
        by_start.order_by_number(|layer| start_of(layer).0);

        let mut ranks = vec![0; layers.len()];
        for (rank, layer) in by_start.iter().enumerate() {
            ranks[*layer] = rank;
        }

        let nodes = vec![None; 2 * layers.len().next_power_of_two()];
        Self { starts: by_start.iter().map(start_of).collect(), ranks, nodes }
    }

    pub fn add(&mut self, layer: usize, end: Millis) {
        let mut node = self.leaf_count() + self.ranks[layer];
        while node > 0 {
            let summary = self.nodes[node].get_or_insert(Summary { latest_end: end, lowest_layer: layer });
            summary.latest_end = summary.latest_end.max(end);
            summary.lowest_layer = summary.lowest_layer.min(layer);
            node /= 2;
        }
    }

    /// The lowest layer that starts strictly inside `span`, and whose fade-in ends after `moment`.
    pub fn lowest(&self, span: Range<Millis>, moment: Millis) -> Option<usize> {
        let first_rank = self.starts.partition_point(|start| *start <= span.start);
        let end_rank = self.starts.partition_point(|start| *start < span.end);

        let mut lowest = None;
        let mut pending = vec![Subtree { node: 1, ranks: 0..self.leaf_count() }];
        while let Some(Subtree { node, ranks }) = pending.pop() {
            let Some(summary) = self.nodes[node] else { continue };
            let may_fit = ranks.start < end_rank && ranks.end > first_rank && summary.latest_end > moment;
            if !may_fit || lowest.is_some_and(|lowest| lowest <= summary.lowest_layer) {
                continue;
            }
            if ranks.len() == 1 {
                lowest = Some(summary.lowest_layer);
                continue;
            }

            // The half with the lower layer is searched first, since that mostly rules out the other.
            let middle = ranks.start.midpoint(ranks.end);
            let earlier = Subtree { node: 2 * node, ranks: ranks.start..middle };
            let later = Subtree { node: 2 * node + 1, ranks: middle..ranks.end };
            let is_earlier_lower =
                self.nodes[earlier.node].is_some_and(|half| half.lowest_layer == summary.lowest_layer);
            pending.extend(if is_earlier_lower { [later, earlier] } else { [earlier, later] });
        }
        lowest
    }

    fn leaf_count(&self) -> usize {
        self.nodes.len() / 2
    }
}
