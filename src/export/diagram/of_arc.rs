//! An arc's Story Sequence Diagram: a row of the objects, which are the actors, and then a row for each beat.

use super::content::{Card, CardColour, CardLink, Diagram, LegendItem, LinkStyle};
use crate::model::{Actor, FilledRole, Instance, Scene, StartingPlace};
use std::collections::HashMap;

const OBJECTS_ROW: usize = 0;

/// Leads from the last card that an actor was in to the next.
const PARTICIPATION: LinkStyle = LinkStyle::Dotted;
/// Leads from an event to one that comes after it.
const PRECEDENCE: LinkStyle = LinkStyle::Solid;
/// Leads from an event to one that it ends.
const TERMINATION: LinkStyle = LinkStyle::Dashed;

pub(super) fn diagram(id: &str, scene: &Scene) -> Diagram {
    let mut builder = ArcDiagramBuilder::new(id, scene);
    builder.add_objects();
    for beat in &scene.beats {
        builder.add_beat(beat);
    }
    builder.diagram
}

/// The diagram of an arc so far, and the cards from which later links will start.
struct ArcDiagramBuilder<'a> {
    scene: &'a Scene,
    diagram: Diagram,
    /// For each actor, the last card that they were in.
    last_cards_by_actor: HashMap<usize, usize>,
    cards_by_instance_id: HashMap<&'a str, usize>,
}

impl<'a> ArcDiagramBuilder<'a> {
    fn new(title: &str, scene: &'a Scene) -> Self {
        let legend = vec![
            LegendItem { style: PARTICIPATION, meaning: "participation" },
            LegendItem { style: PRECEDENCE, meaning: "precedence" },
            LegendItem { style: TERMINATION, meaning: "termination" },
        ];
        Self {
            scene,
            diagram: Diagram { legend, ..Diagram::new(title) },
            last_cards_by_actor: HashMap::new(),
            cards_by_instance_id: HashMap::new(),
        }
    }

    fn add_objects(&mut self) {
        let scene = self.scene;
        self.diagram.row_names.push("objects".into());
        for &StartingPlace { actor, .. } in &scene.places[..scene.named] {
            let card = self.diagram.add_card(object_card(scene, &scene.cast.actors()[actor]));
            self.last_cards_by_actor.insert(actor, card);
        }
    }

    fn add_beat(&mut self, beat: &'a [Instance]) {
        let row = self.diagram.row_names.len();
        self.diagram.row_names.push(format!("beat {row}"));

        let first_card = self.diagram.cards.len();
        for instance in beat {
            let card = self.diagram.add_card(instance_card(self.scene, instance, row));
            self.cards_by_instance_id.insert(&instance.id, card);

            self.link_participants(instance, card);
            self.link_predecessors(instance, card);
            for index_in_beat in &instance.terminates {
                self.diagram.links.push(CardLink::unlabelled(card, first_card + index_in_beat, TERMINATION));
            }
        }
    }

    fn link_participants(&mut self, instance: &Instance, card: usize) {
        for &FilledRole { actor, .. } in &instance.with {
            let previous_card = self.last_cards_by_actor.insert(actor, card);
            if let Some(from) = previous_card {
                let label = self.scene.cast.actors()[actor].id.clone();
                self.diagram.links.push(CardLink { from, to: card, label, style: PARTICIPATION });
            }
        }
    }

    fn link_predecessors(&mut self, instance: &Instance, card: usize) {
        for earlier_id in &instance.after {
            if let Some(&from) = self.cards_by_instance_id.get(earlier_id.as_str()) {
                self.diagram.links.push(CardLink::unlabelled(from, card, PRECEDENCE));
            }
        }
    }
}

/// The card of an actor, with the facts about them that are true at the start.
fn object_card(scene: &Scene, actor: &Actor) -> Card {
    let subheading = if actor.shown_name() == actor.id { String::new() } else { actor.shown_name().into() };
    let facts = scene.world.0.iter().filter(|fact| first_argument(fact) == Some(&actor.id));
    Card {
        paragraphs: facts.cloned().collect(),
        row: Some(OBJECTS_ROW),
        ..Card::new(actor.id.clone(), subheading, CardColour::GREEN)
    }
}

/// The first argument of the fact `allied(ann, bob)` is `ann`.
fn first_argument(fact: &str) -> Option<&str> {
    fact.split(['(', ',', ')']).nth(1)
}

fn instance_card(scene: &Scene, instance: &Instance, row: usize) -> Card {
    let actors = scene.cast.actors();
    let roles = instance.with.iter().map(|filled| format!("{}: {}", filled.role, actors[filled.actor].id));
    let effects = instance.effects.iter().map(|effect| format!("then {effect}"));
    Card {
        paragraphs: roles.chain(effects).collect(),
        row: Some(row),
        ..Card::new(instance.event.clone(), instance.id.clone(), CardColour::BLUE)
    }
}
