//! Values that do not suit their key, flag or argument.

use super::{Code, Json, Place, Problem, names};

/// Why a value does not suit.
pub(crate) struct BadValue {
    /// The words that follow the key's name, as in "`scale` should be a number".
    pub fault: String,
    pub cure: String,
}

impl BadValue {
    pub fn new(fault: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { fault: fault.into(), cure: cure.into() }
    }

    /// The fault of JSON that has another type than the `wanted` one.
    pub fn not(wanted: &str, json: &Json, example: &str) -> Self {
        Self::new(format!("should be {wanted}, not {}", json.described()), format!("write something like {example}"))
    }

    pub fn sentence_about(self, subject: &str) -> String {
        format!("{subject} {}; {}", self.fault, self.cure)
    }

    pub fn of(self, key: &str, place: Place) -> Problem {
        Problem::error(Code::BadValue, format!("`{key}` {}", self.fault)).at(place).cure(self.cure)
    }

    /// Reads a number as people type it.
    pub fn number(text: &str) -> Result<f64, Self> {
        let finite = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        let text = text.trim().replace('−', "-");
        if let Some(number) = finite(&text) {
            return Ok(number);
        }

        let with_point = text.replace(',', ".");
        Err(match finite(&with_point) {
            Some(_) => Self::new("has a comma in its number", format!("write {with_point}")),
            None => Self::new(format!("should be a number, not \"{text}\""), "write the number alone, with no unit"),
        })
    }

    /// Finds the value that a name stands for.
    pub fn named<T: Copy>(name: &str, table: &[(&str, T)]) -> Result<T, Self> {
        match table.iter().find(|(known, _)| names::same(known, name)) {
            Some((_, value)) => Ok(*value),
            None => {
                let cure = names::suggest(name, table.iter().map(|(known, _)| *known));
                Err(Self::new(format!("cannot be `{name}`"), cure))
            }
        }
    }
}
