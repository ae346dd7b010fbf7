//! A dialogue node's lines and menus.

use super::builder::StoryBuilder;
use super::ports::Port;
use crate::model::{Menu, MenuOption, Op, Pace, Staging};
use crate::source::{Fields, names};

impl StoryBuilder<'_, '_> {
    /// Says the node's lines and then offers its choices, each of which jumps to a port of its own.
    pub(super) fn add_dialogue(&mut self, node: &Fields) -> Vec<Port> {
        self.add_lines(node, "dialogueLines");

        let choices: Vec<_> = node.objects("choices").collect();
        let mut ports = Vec::new();
        self.add_menu(&choices, |builder, choice| {
            let port = Port::read(choice, builder.out.new_label());
            builder.out.add(Op::Jump(port.start));
            ports.push(port);
        });
        ports
    }

    fn add_lines(&mut self, owner: &Fields, key: &'static str) {
        for mut line in owner.objects(key) {
            line.read_allow();
            line.ignore(&["id"]);
            self.add_line(&line);
            for modifier in line.objects("modifiers") {
                self.add_modifier(&modifier);
            }
        }
    }

    fn add_line(&mut self, fields: &Fields) {
        let mut line = self.lowering.line(fields, Pace::Confirm);
        let emotion = fields.name("emotion");

        let speaker = self.out.flow.cast.find(line.speaker.trim());
        if let Some(actor) = speaker {
            // An actor's name is shown as the cast has it, not as the line spells their id.
            line.speaker.clear();
            if let Some(emotion) = emotion {
                self.out.add(Op::Stage(Staging::Expression(actor, emotion)));
            }
        }

        self.out.add(Op::Stage(Staging::Speaker(speaker)));
        self.out.add(Op::Say(line));
    }

    /// A `brancher` offers options after its line, each with lines of its own. Any other modifier is the editor's.
    fn add_modifier(&mut self, modifier: &Fields) {
        modifier.ignore(&["id"]);
        let is_brancher = modifier.name("type").is_some_and(|name| names::same(&name, "brancher"));
        if is_brancher {
            let options: Vec<_> = modifier.objects("options").collect();
            self.add_menu(&options, |builder, option| builder.add_lines(option, "lines"));
        } else {
            modifier.ignore_the_rest();
        }
    }

    /// Each option makes its changes, takes the steps that `add_option_steps` adds, and goes on after the menu.
    fn add_menu(&mut self, option_fields: &[Fields], mut add_option_steps: impl FnMut(&mut Self, &Fields)) {
        if option_fields.is_empty() {
            return;
        }

        let options: Vec<_> = option_fields.iter().map(|fields| self.read_option(fields)).collect();
        let targets: Vec<_> = options.iter().map(|option| option.target).collect();
        let after = self.out.new_label();
        self.out.add(Op::Menu(Menu { options, asks: 1, after }));

        for (fields, target) in option_fields.iter().zip(targets) {
            self.out.place_label(target);
            self.add_assignments(fields, "variableChanges");
            add_option_steps(self, fields);
            self.out.add(Op::Jump(after));
        }
        self.out.place_label(after);
    }

    /// The option's target is a new label, which has yet to be placed.
    fn read_option(&mut self, fields: &Fields) -> MenuOption {
        fields.ignore(&["id"]);
        MenuOption {
            label: fields.or_default("label"),
            condition: self.condition_at(fields, "condition"),
            target: self.out.new_label(),
            place: fields.place(),
        }
    }
}
