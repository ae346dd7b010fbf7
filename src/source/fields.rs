//! Reading JSON objects as people write them: any spelling of a key, numbers as text, `null` for a default.

use super::{Code, Json, JsonValue, Place, Problem, Report, SourceFile, names};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// Why a value does not suit its key.
pub(crate) struct BadValue {
    /// Follows the key's name, as in "`scale` should be a number".
    pub fault: String,
    pub cure: String,
}

impl BadValue {
    pub fn new(fault: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { fault: fault.into(), cure: cure.into() }
    }

    pub fn not(wanted: &str, json: &Json, example: &str) -> Self {
        Self::new(format!("should be {wanted}, not {}", json.described()), format!("write something like {example}"))
    }

    /// As one sentence about `subject`.
    pub fn sentence_about(self, subject: &str) -> String {
        format!("{subject} {}; {}", self.fault, self.cure)
    }

    pub fn of(self, key: &str, place: Place) -> Problem {
        Problem::error(Code::BadValue, format!("`{key}` {}", self.fault)).at(place).cure(self.cure)
    }

    /// A number as people type it.
    pub fn number(text: &str) -> Result<f64, Self> {
        let text = text.trim().replace('−', "-");
        let finite = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
        finite(&text).ok_or_else(|| match text.replace(',', ".") {
            pointed if finite(&pointed).is_some() => Self::new("has a comma in its number", format!("write {pointed}")),
            _ => Self::new(format!("should be a number, not \"{text}\""), "write the number alone, with no unit"),
        })
    }

    /// The value that a name stands for.
    pub fn named<T: Copy>(name: &str, table: &[(&str, T)]) -> Result<T, Self> {
        let found = table.iter().find(|(known, _)| names::same(known, name)).map(|(_, value)| *value);
        found.ok_or_else(|| {
            Self::new(format!("cannot be `{name}`"), names::suggest(name, table.iter().map(|row| row.0)))
        })
    }
}

pub(crate) trait FromJson: Sized {
    fn from_json(json: &Json) -> Result<Self, BadValue>;
}

impl FromJson for String {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        match &json.value {
            JsonValue::Text(text) => Ok(names::composed(text).replace("\r\n", "\n")),
            JsonValue::Number(number) => Ok(number.to_string()),
            JsonValue::Bool(value) => Ok(value.to_string()),
            _ => Err(BadValue::not("text", json, "\"this\"")),
        }
    }
}

impl FromJson for f64 {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        match &json.value {
            JsonValue::Number(number) if number.is_finite() => Ok(*number),
            JsonValue::Number(_) => Err(BadValue::new("is too large to be a number", "write a smaller one")),
            JsonValue::Text(text) => BadValue::number(text),
            _ => Err(BadValue::not("a number", json, "1.5")),
        }
    }
}

impl FromJson for bool {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        let table = [("true", true), ("false", false), ("1", true), ("0", false)];
        let named = String::from_json(json).and_then(|name| BadValue::named(&name, &table));
        named.map_err(|_| BadValue::not("true or false", json, "true"))
    }
}

/// Reads the values of one JSON file, and reports those that do not suit.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub file: &'a Arc<SourceFile>,
    pub report: &'a Report,
}

impl<'a> Reader<'a> {
    pub fn place(self, json: &Json) -> Place {
        self.file.place(json.span())
    }

    pub fn read<T: FromJson>(self, key: &str, json: &Json) -> Option<T> {
        self.report.keep(T::from_json(json).map_err(|bad_value| bad_value.of(key, self.place(json))))
    }

    pub fn object(self, key: &str, json: &'a Json) -> Option<Fields<'a>> {
        if matches!(json.value, JsonValue::Object(_)) {
            return Some(Fields { reader: self, json, is_empty: false, known: RefCell::default() });
        }
        self.report.add(BadValue::not("an object", json, "{ ... }").of(key, self.place(json)));
        None
    }

    /// A list's items. A lone value is a list of one, as PowerShell and many hands write it.
    pub fn items(self, json: &'a Json) -> impl Iterator<Item = &'a Json> {
        let items = if let JsonValue::List(items) = &json.value { items } else { std::slice::from_ref(json) };
        items.iter().filter(|item| !item.is_null())
    }

    fn twice(self, earlier: &Json, later: &Json) {
        let (name, first) = (later.text().unwrap_or_default(), self.place(earlier));
        let problem = Problem::warning(Code::RepeatedKey, format!("`{name}` is given twice: at {first}, and here"));
        self.report.add(problem.at(self.place(later)).cure("the last one counts; remove the other"));
    }
}

/// An object's fields. When it is dropped, each key that nobody asked for is warned of.
pub(crate) struct Fields<'a> {
    pub reader: Reader<'a>,
    json: &'a Json,
    is_empty: bool,
    known: RefCell<Vec<&'static str>>,
}

impl<'a> Fields<'a> {
    pub fn raw(&self, key: &'static str) -> Option<&'a Json> {
        self.known.borrow_mut().push(key);
        let named =
            self.json.members().iter().filter(|(name, _)| name.text().is_some_and(|name| names::same(name, key)));
        let last = named.reduce(|earlier, later| {
            self.reader.twice(&earlier.0, &later.0);
            later
        });
        last.map(|(_, value)| value).filter(|value| !value.is_null() && !self.is_empty)
    }

    /// Whether the key is there at all, which tells a file's format.
    pub fn has(&self, key: &str) -> bool {
        self.json.members().iter().any(|(name, _)| name.text().is_some_and(|name| names::same(name, key)))
    }

    pub fn get<T: FromJson>(&self, key: &'static str) -> Option<T> {
        self.reader.read(key, self.raw(key)?)
    }

    pub fn or_default<T: FromJson + Default>(&self, key: &'static str) -> T {
        self.get(key).unwrap_or_default()
    }

    /// A text, unless it is missing or empty.
    pub fn name(&self, key: &'static str) -> Option<String> {
        self.get::<String>(key).map(|name| name.trim().to_owned()).filter(|name| !name.is_empty())
    }

    /// Reports the key as missing, unless it has a value.
    pub fn require(&self, key: &'static str) -> &Self {
        if self.raw(key).is_none_or(|value| value.text().is_some_and(|text| text.trim().is_empty())) {
            self.add(
                Problem::error(Code::MissingKey, format!("`{key}` is missing"))
                    .at(self.place_of(key))
                    .cure(format!("add \"{key}\": ...")),
            );
        }
        self
    }

    pub fn named<T: Copy>(&self, key: &'static str, table: &[(&str, T)]) -> Option<T> {
        let value = BadValue::named(&self.name(key)?, table);
        self.reader.report.keep(value.map_err(|bad_value| bad_value.of(key, self.place_of(key))))
    }

    pub fn object(&self, key: &'static str) -> Option<Fields<'a>> {
        self.reader.object(key, self.raw(key)?)
    }

    pub fn items(&self, key: &'static str) -> impl Iterator<Item = &'a Json> + use<'a> {
        let reader = self.reader;
        self.raw(key).into_iter().flat_map(move |list| reader.items(list))
    }

    pub fn objects(&self, key: &'static str) -> impl Iterator<Item = Fields<'a>> + use<'a> {
        let reader = self.reader;
        self.items(key).filter_map(move |item| reader.object(key, item))
    }

    pub fn list<T: FromJson>(&self, key: &'static str) -> Vec<T> {
        self.items(key).filter_map(|item| self.reader.read(key, item)).collect()
    }

    /// An object with no keys, at this one's place: it stands for one that is missing from this.
    pub fn emptied(&self) -> Self {
        Self { reader: self.reader, json: self.json, is_empty: true, known: RefCell::new(vec![ANY_KEY]) }
    }

    /// An object whose keys are the user's own names.
    pub fn map(&self, key: &'static str) -> Vec<(String, &'a Json)> {
        let Some(object) = self.object(key) else { return Vec::new() };
        object.ignore_the_rest();
        let mut entries = Vec::<(String, &Json)>::new();
        let mut seen = HashMap::<String, (usize, &Json)>::new();
        for (key, value) in object.json.members() {
            let name = names::composed(key.text().unwrap_or_default());
            if let Some((index, earlier)) = seen.get(&name) {
                self.reader.twice(earlier, key);
                entries[*index].1 = value;
            } else {
                seen.insert(name.clone(), (entries.len(), key));
                entries.push((name, value));
            }
        }
        entries
    }

    /// Accepts keys that mean nothing to the player, such as an editor's own.
    pub fn ignore(&self, keys: &[&'static str]) {
        self.known.borrow_mut().extend(keys);
    }

    pub fn ignore_the_rest(&self) {
        self.ignore(&[ANY_KEY]);
    }

    pub fn place(&self) -> Place {
        self.reader.place(self.json)
    }

    /// Where the key's value stands, or else the object.
    pub fn place_of(&self, key: &'static str) -> Place {
        self.reader.place(self.raw(key).unwrap_or(self.json))
    }

    pub fn add(&self, problem: Problem) {
        self.reader.report.add(problem);
    }

    pub fn refuse(&self, key: &'static str, fault: &str, cure: &str) {
        self.add(BadValue::new(fault, cure).of(key, self.place_of(key)));
    }
}

const ANY_KEY: &str = "*";

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        let mut known = self.known.take();
        if known.contains(&ANY_KEY) {
            return;
        }
        for (key, _) in self.json.members() {
            let name = key.text().unwrap_or_default();
            if !known.contains(&name) && !known.iter().any(|known| names::same(known, name)) && name != "$schema" {
                known.sort_unstable();
                known.dedup();
                let problem =
                    Problem::warning(Code::UnknownKey, format!("`{name}` means nothing here, and is ignored"));
                self.add(problem.at(self.reader.place(key)).cure(names::suggest(name, known.iter().copied())));
            }
        }
    }
}
