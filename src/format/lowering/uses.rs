//! Noting, for `check`, the Lua functions and the entries that the present entry names, and advice about it.

use super::state::Lowering;
use crate::model::{Mention, Op};
use crate::source::{Asset, Code, Fields, Place, Problem};

impl Lowering<'_> {
    /// Notes a problem that only `check` and `--watch` tell of.
    pub fn advise(&mut self, problem: Problem) {
        self.advice.add(problem);
    }

    /// Warns if a name that goes to the game as a signal is one slip away from a name that the player knows.
    pub fn advise_of_slip<const N: usize>(&mut self, name: &str, known: [&str; N], place: Place) {
        let typed = name.to_lowercase();
        let Some(near) = known.into_iter().find(|known| strsim::osa_distance(&known.to_lowercase(), &typed) == 1)
        else {
            return;
        };

        let message = format!("`{name}` is not known to the player, and goes to the game as a signal");
        self.advise(Problem::warning(Code::NearMiss, message).at(place).cure(format!("did you mean `{near}`?")));
    }

    /// Warns that something which seems meant for the player only goes to the game.
    pub fn advise_of_mere_signal(&mut self, cause: &str, cure: String, place: &Place) {
        let problem = Problem::warning(Code::NearMiss, format!("{cause}, so this only goes to the game as a signal"));
        self.advise(problem.at(place.clone()).cure(cure));
    }

    /// Gives the missing asset that was noted last the cure of another name, which the search for files cannot know.
    pub fn suggest_for_missing(&mut self, missing: &Asset, near: &str) {
        let Some(noted) = self.uses.assets.last_mut().filter(|noted| noted.written == missing.written) else { return };
        let problem = noted.problem.as_deref().cloned();
        noted.problem = problem.map(|problem| problem.cure(format!("did you mean `{near}`?")).into());
    }

    /// Notes that a Lua function is called, and returns its name.
    pub fn callback(&mut self, function: &str, place: Place) -> String {
        self.uses.callbacks.push(Mention { name: function.into(), place });
        function.into()
    }

    /// The Lua function that a key names, or `""` if it names none.
    pub fn callback_at(&mut self, fields: &Fields, key: &'static str) -> String {
        match fields.name(key) {
            Some(function) => self.callback(&function, fields.place_of(key)),
            None => String::new(),
        }
    }

    /// Notes that another entry is started, and returns the step that starts it.
    pub fn start_step(&mut self, id: String, place: Place) -> Op {
        if !id.is_empty() {
            self.uses.starts.push(Mention { name: id.clone(), place });
        }
        Op::Start(id)
    }
}
