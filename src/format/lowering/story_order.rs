//! The order in which a reader would meet a graph's nodes, whatever order an editor saved them in.

/// Every node below `count`, once: first those that the `starts` lead to, each way to its end before the next way,
/// and where ways join, after all of them. Then the same from each node that was not reached.
pub(super) fn in_story_order(
    count: usize,
    starts: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> Vec<usize>,
) -> Vec<usize> {
    let mut is_seen = vec![false; count];
    let mut order = Vec::with_capacity(count);

    for start in starts.into_iter().chain(0..count) {
        if is_seen.get(start) != Some(&false) {
            continue;
        }
        is_seen[start] = true;

        // A node is added once all that it leads to has been, and the whole is then turned round.
        let first = order.len();
        let mut path = vec![(start, next(start))];
        while let Some((node, ways_left)) = path.last_mut() {
            match ways_left.pop() {
                Some(way) if is_seen.get(way) == Some(&false) => {
                    is_seen[way] = true;
                    path.push((way, next(way)));
                }
                Some(_) => {}
                None => {
                    order.push(*node);
                    path.pop();
                }
            }
        }
        order[first..].reverse();
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ways_come_in_turn_and_before_their_join() {
        let next = [vec![], vec![0], vec![4, 1], vec![], vec![0, 2]];
        assert_eq!(in_story_order(5, [2], |node| next[node].clone()), [2, 4, 1, 0, 3]);
    }
}
