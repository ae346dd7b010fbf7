//! A diagram in Graphviz's language.

use super::content::{Card, CardLink, Diagram, LinkStyle};
use crate::export::markup::printable;

const MOST_PARAGRAPHS: usize = 6;
const MOST_LETTERS_IN_LABEL: usize = 2000;
/// The alpha that is added to a card's colour to fill it, in hexadecimal.
const FILL_ALPHA: &str = "33";

impl Diagram {
    pub fn to_dot(&self) -> String {
        let mut dot = String::from("digraph {\n");
        dot += &format!("  label={};\n", quoted(&self.title));
        dot += "  labelloc=t;\n";
        dot += "  node [shape=box, style=\"rounded,filled\", penwidth=2];\n";

        for (index, card) in self.cards.iter().enumerate() {
            dot += &node_statement(index, card);
        }
        for row in 0..self.row_names.len() {
            dot += &rank_statement(row, &self.cards);
        }
        for link in &self.links {
            dot += &edge_statement(link);
        }
        dot + "}\n"
    }
}

fn node_statement(index: usize, card: &Card) -> String {
    let label = quoted(&card_text(card));
    let colour = card.colour;
    format!("  n{index} [label={label}, color=\"{colour}\", fillcolor=\"{colour}{FILL_ALPHA}\"];\n")
}

fn card_text(card: &Card) -> String {
    let actor_names: Vec<_> = card.actors.iter().map(|actor| actor.name.as_str()).collect();
    let actor_names = actor_names.join(", ");

    let mut lines = vec![card.heading.as_str(), card.subheading.as_str()];
    lines.extend(card.paragraphs.iter().take(MOST_PARAGRAPHS).map(String::as_str));
    lines.push(&actor_names);
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

/// Has Graphviz keep the cards of one row side by side.
fn rank_statement(row: usize, cards: &[Card]) -> String {
    let in_row = (0..cards.len()).filter(|index| cards[*index].row == Some(row));
    let nodes: String = in_row.map(|index| format!(" n{index};")).collect();
    format!("  {{ rank=same;{nodes} }}\n")
}

fn edge_statement(link: &CardLink) -> String {
    let label = quoted(&link.label);
    let colour = link.style.colour();
    let style = match link.style {
        LinkStyle::Solid => "solid",
        LinkStyle::Dotted => "dotted",
        LinkStyle::Dashed => "dashed",
    };
    format!("  n{} -> n{} [label={label}, color=\"{colour}\", style={style}];\n", link.from, link.to)
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in printable(text).chars().take(MOST_LETTERS_IN_LABEL) {
        match letter {
            '\\' => quoted.push_str("\\\\"),
            '"' => quoted.push_str("\\\""),
            '\n' => quoted.push_str("\\n"),
            // Graphviz reads entities even in a plain label.
            '&' => quoted.push_str("&amp;"),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
