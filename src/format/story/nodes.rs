//! An episode's nodes, and the ways between them.

use super::ports::{self, Branch, Port};
use super::{EDITORS_OWN, Story};
use crate::format::node_ids::Ids;
use crate::format::values::within;
use crate::model::{Label, Menu, MenuOption, NodeRole, Op, Pace, Staging};
use crate::source::{Code, Fields, Problem, names};

pub(in crate::format) const TYPES: [(&str, NodeRole); 8] = [
    ("start", NodeRole::Start),
    ("end", NodeRole::End),
    ("dialogue", NodeRole::Dialogue),
    ("condition", NodeRole::Condition),
    ("random", NodeRole::Random),
    ("setVariable", NodeRole::SetVariable),
    ("event", NodeRole::Event),
    ("comment", NodeRole::Comment),
];
/// An editor may write these on a node of any type.
const OF_SOME_TYPE: [&str; 7] =
    ["dialogueLines", "choices", "conditionArms", "randomOutputs", "assignments", "eventActions", "episodeLinks"];

/// A port, and the label at which its steps begin.
type Outlet = (Port, Label);

impl Story<'_, '_> {
    pub(super) fn episode(&mut self, part: usize, fields: &Fields) {
        fields.ignore(&EDITORS_OWN);
        let nodes: Vec<_> = fields.objects("nodes").collect();
        let ids = Ids::of_all("node", &nodes);
        let kinds: Vec<_> =
            nodes.iter().map(|node| (node.require("nodeType").named("nodeType", &TYPES), self.out.label())).collect();
        let mut starts = (0..nodes.len()).filter(|node| kinds[*node].0 == Some(NodeRole::Start));
        self.out.part = Some(part);
        self.out.place(self.out.flow.parts[part].start);
        self.out.node(self.episodes.id(part), NodeRole::Part, self.episodes.place(part));
        self.out.add(Op::Episode(part));
        let wrong = |message: String, place| {
            Problem::error(Code::StartNode, message)
                .at(place)
                .cure("an episode has exactly one node of the type `start`")
        };
        match starts.next() {
            Some(start) => self.out.add(Op::Jump(kinds[start].1)),
            None => fields.add(wrong(
                format!("the episode `{}` has no start node", self.episodes.id(part)),
                self.episodes.place(part),
            )),
        }
        starts.for_each(|extra| {
            fields.add(wrong(format!("`{}` is a second start node", ids.id(extra)), ids.place(extra)))
        });
        for (index, node) in nodes.into_iter().enumerate() {
            self.out.place(kinds[index].1);
            let role = kinds[index].0.unwrap_or(NodeRole::Comment);
            self.out.node(ids.id(index), role, ids.place(index)).title =
                node.or_default(if role == NodeRole::Comment { "note" } else { "title" });
            if role == NodeRole::Comment {
                node.ignore_the_rest();
                self.out.add(Op::End);
                continue;
            }
            // An end node's branches only mirror its links, and lead out of the episode.
            node.ignore(&["branches"]);
            let branches = (role != NodeRole::End).then(|| node.objects("branches")).into_iter().flatten();
            let branches = branches
                .filter_map(|branch| {
                    self.branch(&branch, |branch| ids.at(branch, "targetNodeId").map(|target| kinds[target]))
                })
                .collect();
            self.node(&node, role, branches);
        }
    }

    fn branch(&self, fields: &Fields, target: impl Fn(&Fields) -> Option<(Option<NodeRole>, Label)>) -> Option<Branch> {
        fields.ignore(&["id", "targetHandle"]);
        let (handle, label, condition) =
            (fields.name("sourceHandle"), fields.or_default("label"), self.condition(fields, "condition"));
        let (role, target) = target(fields)?;
        if role == Some(NodeRole::Comment) {
            fields.refuse(
                "targetNodeId",
                "is a comment, which takes no part in the story",
                "lead the branch to another node",
            );
        }
        Some(Branch { target, handle, label, condition, place: fields.place() })
    }

    fn node(&mut self, node: &Fields, role: NodeRole, branches: Vec<Branch>) {
        node.ignore(&EDITORS_OWN);
        node.ignore(&OF_SOME_TYPE);
        for fields in node.objects("enterConditions") {
            fields.ignore(&["id", "label"]);
            let (Some(condition), enter) = (self.condition(&fields, "expression"), self.out.label()) else { continue };
            self.out.add(Op::If { condition, then: enter });
            self.follow(branches.iter());
            self.out.place(enter);
        }
        self.assign(node, "variableActions");
        self.set_stage(node);
        let outlets = match role {
            NodeRole::End => return self.end(node),
            NodeRole::Dialogue => self.dialogue(node),
            NodeRole::Condition => self.arms(node),
            NodeRole::Random => self.roll(node),
            NodeRole::SetVariable => {
                self.assign(node, "assignments");
                Vec::new()
            }
            NodeRole::Event => {
                self.events(node);
                Vec::new()
            }
            _ => Vec::new(),
        };
        self.wire(node, outlets, &branches);
    }

    /// A node without ports of its own has one, which its steps run on into.
    fn wire(&mut self, node: &Fields, outlets: Vec<Outlet>, branches: &[Branch]) {
        let only =
            || (vec![Port { id: None, label: String::new(), place: node.place_of("id") }], vec![self.out.here()]);
        let (ports, labels): (Vec<_>, Vec<_>) = Some(outlets)
            .filter(|outlets| !outlets.is_empty())
            .map_or_else(only, |outlets| outlets.into_iter().unzip());
        let (wiring, name) = (ports::wire(&ports, branches), self.out.present().name());
        for ((port, label), wired) in ports.iter().zip(labels).zip(&wiring) {
            self.out.place(label);
            self.follow(wired.iter().map(|branch| &branches[*branch]));
            for branch in wired.iter().map(|branch| &branches[*branch]) {
                let words = [
                    Some(if port.label.is_empty() { &branch.label } else { &port.label }),
                    branch.condition.as_ref().map(|condition| &condition.text),
                ];
                self.out.exit(words.into_iter().flatten().cloned(), branch.target);
            }
            if wired.is_empty() {
                let which =
                    if port.label.is_empty() { "an output".into() } else { format!("the output `{}`", port.label) };
                let problem = Problem::warning(
                    Code::UnwiredPort,
                    format!("{which} of {name} leads nowhere, so the story ends there"),
                );
                self.lowering.advise(
                    problem.at(port.place.clone()).cure("add a branch for it, to an end node if that is meant"),
                );
            }
        }
        for branch in branches.iter().filter(|_| ports.len() > 1) {
            if let Some((handle, id)) =
                branch.handle.as_ref().and_then(|handle| Some((handle, ports::meant_by(handle, &ports)?)))
            {
                let problem = Problem::warning(
                    Code::NearMiss,
                    format!("`{handle}` names no output of {name}, so this branch goes by its label or its order"),
                );
                self.lowering.advise(problem.at(branch.place.clone()).cure(format!("did you mean `{id}`?")));
            }
        }
        if wiring.iter().map(Vec::len).sum::<usize>() < branches.len() {
            for spare in (0..branches.len()).filter(|branch| !wiring.iter().any(|wired| wired.contains(branch))) {
                let problem = Problem::warning(
                    Code::SpareBranch,
                    format!("this branch of {name} belongs to none of its outputs"),
                );
                self.lowering.advise(
                    problem.at(branches[spare].place.clone()).cure("give it the `sourceHandle` of one, or remove it"),
                );
            }
        }
    }

    /// Takes the first of some branches that is there. With none, the story ends.
    fn follow<'a>(&mut self, branches: impl Iterator<Item = &'a Branch>) {
        for branch in branches {
            match branch.condition.clone() {
                Some(condition) => self.out.add(Op::If { condition, then: branch.target }),
                None => return self.out.add(Op::Jump(branch.target)),
            }
        }
        self.out.add(Op::End);
    }

    fn arms(&mut self, node: &Fields) -> Vec<Outlet> {
        let mut outlets = Vec::new();
        for arm in node.objects("conditionArms") {
            let (port, then) = (Port::of(&arm), self.out.label());
            self.condition(&arm, "expression")
                .into_iter()
                .for_each(|condition| self.out.add(Op::If { condition, then }));
            outlets
                .push((Port { label: arm.name("label").or(arm.name("expression")).unwrap_or_default(), ..port }, then));
        }
        let otherwise = self.out.label();
        self.out.add(Op::Jump(otherwise));
        outlets.into_iter().chain([(Port::otherwise(node.place_of("id")), otherwise)]).collect()
    }

    fn roll(&mut self, node: &Fields) -> Vec<Outlet> {
        let output = |fields: Fields| {
            let label = self.out.label();
            ((within(&fields, "weight", 0.0..=1e12).unwrap_or(1.0), label), (Port::of(&fields), label))
        };
        let (outputs, outlets): (Vec<_>, Vec<_>) = node.objects("randomOutputs").map(output).unzip();
        if outputs.iter().any(|(weight, _)| *weight > 0.0) {
            self.out.add(Op::Roll(outputs));
        } else if !outputs.is_empty() {
            node.refuse("randomOutputs", "has no weight above 0", "give at least one output a weight");
        }
        outlets
    }

    fn dialogue(&mut self, node: &Fields) -> Vec<Outlet> {
        self.lines(node, "dialogueLines");
        let mut outlets = Vec::new();
        self.menu(node.objects("choices").collect(), |story, choice| {
            let outlet = story.out.label();
            story.out.add(Op::Jump(outlet));
            outlets.push((Port::of(choice), outlet));
        });
        outlets
    }

    /// Each option makes its changes, does what `then` adds, and goes on after the menu.
    fn menu(&mut self, options: Vec<Fields>, mut then: impl FnMut(&mut Self, &Fields)) {
        if options.is_empty() {
            return;
        }
        let (targets, after) = (options.iter().map(|_| self.out.label()).collect::<Vec<_>>(), self.out.label());
        let option = |(fields, target): (&Fields, &Label)| MenuOption {
            label: fields.or_default("label"),
            condition: self.condition(fields, "condition"),
            target: *target,
            place: fields.place(),
        };
        self.out.add(Op::Menu(Menu { options: options.iter().zip(&targets).map(option).collect(), asks: 1, after }));
        for (fields, target) in options.iter().zip(targets) {
            fields.ignore(&["id"]);
            self.out.place(target);
            self.assign(fields, "variableChanges");
            then(self, fields);
            self.out.add(Op::Jump(after));
        }
        self.out.place(after);
    }

    fn lines(&mut self, owner: &Fields, key: &'static str) {
        for fields in owner.objects(key) {
            fields.ignore(&["id"]);
            let mut line = self.lowering.line(&fields, Pace::Confirm);
            let actor = self.out.flow.cast.find(&line.speaker);
            if let Some((actor, emotion)) = actor.zip(fields.name("emotion")) {
                self.out.add(Op::Stage(Staging::Expression(actor, emotion)));
            }
            if actor.is_some() {
                line.speaker.clear();
            }
            self.out.add(Op::Stage(Staging::Speaker(actor)));
            self.out.add(Op::Say(line));
            for modifier in fields.objects("modifiers") {
                match modifier.name("type").is_some_and(|kind| names::same(&kind, "brancher")) {
                    true => {
                        self.menu(modifier.objects("options").collect(), |story, option| story.lines(option, "lines"))
                    }
                    false => modifier.ignore_the_rest(),
                }
                modifier.ignore(&["id"]);
            }
        }
    }

    fn end(&mut self, node: &Fields) {
        let mut options = Vec::new();
        for link in node.objects("episodeLinks") {
            link.ignore(&["id"]);
            let (label, condition) = (link.name("label"), self.condition(&link, "condition"));
            let Some(part) = self.episodes.at(&link, "targetEpisodeId").map(|part| &self.out.flow.parts[part]) else {
                continue;
            };
            let (target, name) = (part.start, part.name.clone());
            self.out.exit(label.iter().chain(condition.iter().map(|condition| &condition.text)).cloned(), target);
            match condition {
                Some(condition) => self.out.add(Op::If { condition, then: target }),
                None => options.push(MenuOption {
                    label: label.unwrap_or(name),
                    condition: None,
                    target,
                    place: link.place(),
                }),
            }
        }
        self.out.add(match &options[..] {
            [] => Op::End,
            [only] => Op::Jump(only.target),
            [first, ..] => Op::Menu(Menu { after: first.target, asks: 1, options }),
        });
    }
}
