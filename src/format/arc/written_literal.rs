//! Literals as people write them: `!allied(ann, bob)`, or just `alarm`.

/// The signs that no predicate, role or object may have in its name.
const RESERVED_SIGNS: [char; 6] = ['(', ')', ',', '!', '|', '&'];

/// The parts of a literal's text.
pub(super) struct WrittenLiteral<'a> {
    pub is_true: bool,
    pub predicate: &'a str,
    /// The names of the roles and objects between the brackets.
    pub arguments: Vec<&'a str>,
}

impl<'a> WrittenLiteral<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let is_true = !text.starts_with('!');
        let fact = text.strip_prefix('!').unwrap_or(text).trim();

        let (predicate, arguments) = match fact.split_once('(') {
            Some((predicate, rest)) => (predicate.trim(), split_arguments(rest.strip_suffix(')')?)),
            None => (fact, Vec::new()),
        };

        let is_valid = is_name(predicate) && !predicate.contains(' ') && arguments.iter().copied().all(is_name);
        is_valid.then_some(Self { is_true, predicate, arguments })
    }
}

fn split_arguments(text: &str) -> Vec<&str> {
    if text.trim().is_empty() { Vec::new() } else { text.split(',').map(str::trim).collect() }
}

fn is_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(RESERVED_SIGNS)
}

/// The one spelling of a fact, by which a `World` knows it.
pub(super) fn spell_fact(predicate: &str, arguments: &[&str]) -> String {
    if arguments.is_empty() { predicate.into() } else { format!("{predicate}({})", arguments.join(", ")) }
}
