//! Putting a language's words into what has been lowered, and noting each text for `strings` and `check`.
//!
//! One walk does both, so a catalogue is always asked for the very contexts that were written into it.

use super::heading::Heading;
use super::speakers;
use super::story_order::in_story_order;
use crate::format::load_options::LoadOptions;
use crate::format::markup;
use crate::format::translations::{self, Translations};
use crate::model::{
    Action, Body, Cast, Content, FileLanguage, Flow, Label, Layer, Line, Markup, Op, Passage, PassageKind, Scene, Shot,
    Staging, Translation, Tree,
};
use crate::source::{Asset, Code, Place, Problem, Sorting, languages, limits};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// The translator of one file.
pub(super) struct Translator {
    /// The language's own, and then those that it falls back to.
    catalogues: Vec<Rc<Translations>>,
    keeps_passages: bool,
    /// The translation of each name that has been met.
    names: HashMap<String, Option<String>>,
    /// The id of the entry, the script's cutscene, or the episode and its node, that is being walked.
    scene: String,
    /// The voice that a cue has given to the next line.
    next_voice: Option<Asset>,
    entries: Vec<EntryPassages>,
    /// Its passages are those of the entry that is being walked.
    found: FileLanguage,
}

struct EntryPassages {
    /// The byte of the file at which the entry is.
    position: usize,
    passages: Vec<Passage>,
}

impl Translator {
    /// There is none where no language is used, and no passages are asked for.
    pub fn new(roots: &[PathBuf], options: &LoadOptions) -> Option<Self> {
        if options.language.is_none() && !options.keeps_passages {
            return None;
        }

        let mut found = FileLanguage::default();
        let mut catalogues = Vec::new();
        if let Some(language) = &options.language {
            found.is_served = languages::is_served(roots, language);
            found.catalogues = languages::catalogues(roots, language);
        }
        for path in &found.catalogues {
            match options.catalogues.read(path) {
                Ok(catalogue) => catalogues.push(catalogue),
                Err(problem) => found.errors.push(problem),
            }
        }

        let keeps_passages = options.keeps_passages;
        Some(Self {
            catalogues,
            keeps_passages,
            names: HashMap::new(),
            scene: String::new(),
            next_voice: None,
            entries: Vec::new(),
            found,
        })
    }

    pub fn finish(mut self) -> FileLanguage {
        // A file's cutscenes and dialogues are read apart, but come in the order in which they are written.
        self.entries.order_by_key(|entry| entry.position);
        let of_entries = self.entries.into_iter().flat_map(|entry| entry.passages);
        self.found.passages.extend(of_entries);
        self.found
    }

    /// For a body that no other entry shares.
    pub fn translate_body(&mut self, Heading { id, place, .. }: &Heading, body: &mut Body) {
        self.scene.clone_from(id);
        match body {
            Body::Shot(shot) => self.translate_shot(unshared(shot)),
            Body::Flow(flow, start) => self.translate_graph(id, unshared(flow), *start),
            Body::Scene(scene) => self.translate_scene(unshared(scene), place),
        }

        let passages = std::mem::take(&mut self.found.passages);
        self.entries.push(EntryPassages { position: place.span().start, passages });
    }

    fn translate_shot(&mut self, shot: &mut Shot) {
        self.translate_layers(&mut shot.layers);
        for timed in &mut shot.lines {
            self.translate_line(&mut timed.line, None);
        }
        self.found.passages.order_by_key(|passage| passage.place.span().start);
    }

    fn translate_layers(&mut self, layers: &mut [Layer]) {
        for layer in layers {
            match &mut layer.content {
                Content::Text(text) => {
                    self.translate_text(PassageKind::Layer, &mut text.words, &mut layer.content_place);
                    if text.words.written().len() > limits::LAYER_TEXT_BYTES {
                        let message = "this translation is longer than 64 KB, the limit for a layer";
                        let problem = Problem::error(Code::Limit, message).at(layer.content_place.clone());
                        self.found.errors.push(problem.cure("shorten it"));
                    }
                }
                Content::Group(group) => self.translate_layers(&mut group.layers),
                _ => {}
            }
        }
    }

    /// A script is written in the order in which it is read.
    pub fn translate_script(&mut self, id: &str, flow: &mut Flow) {
        self.translate_steps(id, flow, 0, (0..flow.steps.len()).collect());
    }

    fn translate_graph(&mut self, id: &str, flow: &mut Flow, start: Label) {
        let order = in_story_order(flow.steps.len(), [flow.step_at(start)], |step| flow.successors(step));
        self.translate_steps(id, flow, flow.step_at(start), order);
    }

    fn translate_steps(&mut self, id: &str, flow: &mut Flow, first_step: usize, order: Vec<usize>) {
        let speakers = speakers::at_each_step(flow, first_step);
        let Flow { steps, nodes, parts, cast, .. } = flow;
        let mut shown_labels = HashMap::new();

        for index in order {
            let step = &mut steps[index];
            let node = &nodes[step.node];
            node.part.map_or(id, |part| &parts[part].id).clone_into(&mut self.scene);
            if node.part.is_some() && !node.id.is_empty() {
                self.scene.extend(["/", &node.id]);
            }

            match &mut step.op {
                Op::Stage(
                    Staging::Speaker(Some(actor)) | Staging::Position(actor, _) | Staging::Expression(actor, _),
                ) => {
                    self.translate_actor(cast, *actor, &node.place);
                }
                Op::Say(line) => {
                    let name =
                        |speaker: &Option<usize>| speaker.map_or(&line.speaker, |actor| &cast.actors()[actor].name);
                    let names = Passage::any_of(speakers[index].iter().map(|speaker| name(speaker).as_str()));
                    self.translate_line(line, Some(&names));
                }
                Op::Voice(voice) => self.next_voice = Some(voice.clone()),
                Op::Title(title) => self.translate_text(PassageKind::Title, &mut title.text, &mut title.place),
                Op::Menu(menu) => {
                    for option in &mut menu.options {
                        self.translate_text(PassageKind::Option, &mut option.label, &mut option.place);
                        shown_labels.insert((node.part, option.label.source().plain()), option.label.plain());
                    }
                }
                _ => {}
            }
        }

        // A diagram has the labels on its links.
        for node in nodes {
            for exit in &mut node.exits {
                if let Some(label) = shown_labels.get(&(node.part, exit.words.clone())) {
                    exit.words.clone_from(label);
                }
            }
        }
    }

    fn translate_scene(&mut self, scene: &mut Scene, place: &Place) {
        for instance in scene.beats.iter_mut().flatten() {
            self.translate_tree(&mut instance.tree, &mut scene.cast);
        }
        for on_stage in &scene.places {
            self.translate_actor(&mut scene.cast, on_stage.actor, place);
        }
    }

    fn translate_tree(&mut self, tree: &mut Tree, cast: &mut Cast) {
        match tree {
            Tree::Act(action) => self.translate_action(action, cast),
            Tree::Holds(_) => {}
            Tree::Sequence(children) | Tree::Selector(children) | Tree::Parallel(children) | Tree::Race(children) => {
                for child in children {
                    self.translate_tree(child, cast);
                }
            }
            Tree::Loop(child, _) => self.translate_tree(child, cast),
            Tree::Graph { nodes, entry } => {
                for node in in_story_order(nodes.len(), [*entry], |node| nodes[node].next.clone()) {
                    if let Some(action) = &mut nodes[node].action {
                        self.translate_action(action, cast);
                    }
                }
            }
        }
    }

    fn translate_action(&mut self, action: &mut Action, cast: &mut Cast) {
        let Action::Say { actor, line } = action else { return };
        if let Some(actor) = actor {
            self.translate_actor(cast, *actor, &line.place);
        }
        self.translate_line(line, actor.map(|actor| cast.actors()[actor].name.as_str()));
    }

    /// `actor_name` is that of the actor who says the line, if it does not name its own speaker.
    fn translate_line(&mut self, line: &mut Line, actor_name: Option<&str>) {
        line.translated_speaker = self.translate_name(&line.speaker, &line.place);
        let context = Passage::context(PassageKind::Line, &self.scene, actor_name.unwrap_or(&line.speaker));
        let voice = self.next_voice.take().or_else(|| line.voice.clone());
        let translation = self.look_up(PassageKind::Line, context, &line.text, &line.place, voice.as_ref());
        apply(translation, &mut line.text, &mut line.place);
    }

    fn translate_text(&mut self, kind: PassageKind, text: &mut Markup, place: &mut Place) {
        let translation = self.look_up(kind, Passage::context(kind, &self.scene, ""), text, place, None);
        apply(translation, text, place);
    }

    fn translate_actor(&mut self, cast: &mut Cast, actor: usize, place: &Place) {
        let translated = self.translate_name(&cast.actors()[actor].name, place);
        // Many files share a cast's actors, until one of them is changed.
        if cast.actors()[actor].translated_name != translated {
            cast.actor_mut(actor).translated_name = translated;
        }
    }

    fn translate_name(&mut self, name: &str, place: &Place) -> Option<String> {
        if let Some(known) = self.names.get(name) {
            return known.clone();
        }

        let context = Passage::context(PassageKind::Name, "", "");
        let translated = match self.look_up(PassageKind::Name, context, &markup::parse(name), place, None) {
            Translation::Given(translated, _) => Some(translated.written().into()),
            Translation::Missing | Translation::Stale(_) => None,
        };
        self.names.insert(name.into(), translated.clone());
        translated
    }

    fn look_up(
        &mut self,
        kind: PassageKind,
        context: String,
        text: &Markup,
        place: &Place,
        voice: Option<&Asset>,
    ) -> Translation {
        if text.written().trim().is_empty() {
            return Translation::Missing;
        }

        let translation = translations::find(&self.catalogues, &context, text.written());
        if self.keeps_passages {
            self.found.passages.push(Passage {
                kind,
                context,
                source: text.clone(),
                place: place.clone(),
                translation: translation.clone(),
                voice: voice.cloned(),
            });
        }
        translation
    }
}

/// What is wrong with a translation is then told of at its place in the catalogue.
fn apply(translation: Translation, text: &mut Markup, place: &mut Place) {
    if let Translation::Given(translated, in_catalogue) = translation {
        *text = translated.in_place_of(text.clone());
        *place = in_catalogue.allowing(place.allowed);
    }
}

fn unshared<T>(body: &mut Arc<T>) -> &mut T {
    Arc::get_mut(body).expect("a body is translated before it is shared")
}
