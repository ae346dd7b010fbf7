//! Which kind of diagram an entry gets.

use super::content::Diagram;
use super::{of_action_graph, of_arc, of_nodes, of_parts};
use crate::model::{Body, Entry, Scene, Tree};
use crate::source::{Code, Problem};

impl Diagram {
    /// Makes the diagram of an entry as a whole, or of one of its episodes.
    pub fn of(entry: &Entry, episode: Option<usize>) -> Result<Self, Problem> {
        let id = &entry.id;
        match &entry.body {
            Body::Flow(flow, _) if episode.is_some() || flow.parts.is_empty() => {
                Ok(of_nodes::diagram(id, flow, episode))
            }
            Body::Flow(flow, start) => Ok(of_parts::diagram(id, flow, *start)),
            Body::Scene(scene) => Ok(scene_diagram(id, scene)),
            Body::Shot(_) => Err(nothing_to_draw(entry)),
        }
    }
}

/// An action graph is a scene of one instance, whose tree is the graph. Any other scene is an arc.
fn scene_diagram(id: &str, scene: &Scene) -> Diagram {
    let first_instance = scene.beats.iter().flatten().next();
    match first_instance.map(|instance| &instance.tree) {
        Some(Tree::Graph { nodes, .. }) => of_action_graph::diagram(id, scene, nodes),
        _ => of_arc::diagram(id, scene),
    }
}

fn nothing_to_draw(entry: &Entry) -> Problem {
    Problem::error(Code::NothingToDraw, format!("`{}` is a layered cutscene, which has no graph", entry.id))
        .at(entry.place.clone())
        .cure("draw its storyboard with `cutscene render --sheet 12 -o sheet.png`")
}
