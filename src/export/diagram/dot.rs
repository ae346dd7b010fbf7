//! A diagram in Graphviz's language.

use super::Diagram;

/// Graphviz reads entities even in a plain label.
fn quoted(text: &str) -> String {
    let text: String = text.chars().filter(|letter| !letter.is_control() || *letter == '\n').take(2000).collect();
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n"))
}

pub(super) fn write(diagram: &Diagram) -> String {
    let mut dot = format!(
        "digraph {{\n  label={};\n  labelloc=t;\n  node [shape=box, style=\"rounded,filled\", penwidth=2];\n",
        quoted(&diagram.title)
    );
    for (index, card) in diagram.cards.iter().enumerate() {
        let faces = card.faces.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        let rows: Vec<_> = [&card.heading, &card.kind]
            .into_iter()
            .chain(card.text.iter().take(6))
            .chain([&faces])
            .filter(|row| !row.is_empty())
            .cloned()
            .collect();
        dot += &format!(
            "  n{index} [label={}, color=\"#{1:06x}\", fillcolor=\"#{1:06x}33\"];\n",
            quoted(&rows.join("\n")),
            card.colour
        );
    }
    for row in 0..diagram.rows.len() {
        let cards = diagram.cards.iter().enumerate().filter(|(_, card)| card.row == Some(row));
        dot += &format!("  {{ rank=same;{} }}\n", cards.map(|(index, _)| format!(" n{index};")).collect::<String>());
    }
    for link in &diagram.links {
        let (colour, _, style) = link.stroke.style();
        dot += &format!(
            "  n{} -> n{} [label={}, color=\"{colour}\", style={style}];\n",
            link.from,
            link.to,
            quoted(&link.label)
        );
    }
    dot + "}\n"
}
