//! Choosing a row for each card.

use crate::export::diagram::content::CardLink;

/// Gives each card the row that the longest way to it leads to. Links that close a loop are left out of the reckoning.
pub(super) fn assign(card_count: usize, links: &[CardLink]) -> Vec<usize> {
    let mut successors = vec![Vec::new(); card_count];
    for link in links {
        successors[link.from].push(link.to);
    }

    // In this order, a link that leads to a card that is placed already is one that closes a loop.
    let mut rows = vec![0; card_count];
    let mut placed = vec![false; card_count];
    for card in post_order(&successors).into_iter().rev() {
        placed[card] = true;
        for &next in &successors[card] {
            if !placed[next] {
                rows[next] = rows[next].max(rows[card] + 1);
            }
        }
    }
    rows
}

/// The cards in the order in which a depth-first search is done with them.
fn post_order(successors: &[Vec<usize>]) -> Vec<usize> {
    let mut links_left: Vec<_> = successors.iter().map(|cards| cards.iter()).collect();
    let mut seen = vec![false; successors.len()];
    let mut order = Vec::new();

    for root in 0..successors.len() {
        if seen[root] {
            continue;
        }
        seen[root] = true;

        let mut stack = vec![root];
        while let Some(&card) = stack.last() {
            if let Some(&next) = links_left[card].find(|next| !seen[**next]) {
                seen[next] = true;
                stack.push(next);
            } else {
                stack.pop();
                order.push(card);
            }
        }
    }
    order
}
