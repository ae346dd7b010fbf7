//! Diagrams of a story's or a scene's structure, as SVG and as DOT.

mod dot;
mod layout;
mod of_flow;
mod of_scene;
mod svg;

use crate::model::{Body, Entry, Tree};
use crate::source::{Asset, Code, Problem};

#[derive(Default)]
pub(crate) struct Diagram {
    title: String,
    cards: Vec<Card>,
    links: Vec<Link>,
    /// The names of the rows, where the cards are given theirs.
    rows: Vec<String>,
    legend: Vec<(Stroke, &'static str)>,
}

#[derive(Default)]
struct Card {
    heading: String,
    /// What kind of thing it is, in small letters.
    kind: String,
    text: Vec<String>,
    /// `0xRRGGBB`.
    colour: u32,
    /// Names, with art where there is some.
    faces: Vec<(String, Option<Asset>)>,
    row: Option<usize>,
}

struct Link {
    from: usize,
    to: usize,
    label: String,
    stroke: Stroke,
}

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Solid,
    Dotted,
    Dashed,
}

impl Stroke {
    /// Its colour, and its dashes for SVG and for DOT.
    fn style(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Solid => ("#475569", "none", "solid"),
            Self::Dotted => ("#16a34a", "2 4", "dotted"),
            Self::Dashed => ("#dc2626", "8 4", "dashed"),
        }
    }
}

impl Diagram {
    /// Of an entry as a whole, or of one of its episodes.
    pub fn of(entry: &Entry, episode: Option<usize>) -> Result<Self, Problem> {
        match &entry.body {
            Body::Flow(flow, _) if episode.is_some() || flow.parts.is_empty() => {
                Ok(of_flow::nodes(&entry.id, flow, episode))
            }
            Body::Flow(flow, start) => Ok(of_flow::parts(&entry.id, flow, *start)),
            Body::Scene(scene) => Ok(match scene.beats.iter().flatten().next().map(|instance| &instance.tree) {
                Some(Tree::Graph { nodes, .. }) => of_scene::graph(&entry.id, scene, nodes),
                _ => of_scene::sequence(&entry.id, scene),
            }),
            Body::Shot(_) => {
                let problem = Problem::error(
                    Code::NothingToDraw,
                    format!("`{}` is a layered cutscene, which has no graph", entry.id),
                );
                Err(problem
                    .at(entry.place.clone())
                    .cure("draw its storyboard with `cutscene render --sheet 12 -o sheet.png`"))
            }
        }
    }

    pub fn to_svg(&self) -> String {
        svg::write(self)
    }

    pub fn to_dot(&self) -> String {
        dot::write(self)
    }
}
