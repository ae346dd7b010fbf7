//! Reading JSON objects as people write them: any spelling of a key, and `null` for a default.

use super::{ALLOWABLE, Allowed, BadValue, Code, FromJson, Json, JsonValue, Place, Problem, Report, SourceFile, names};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

/// Reads the values of one JSON file, and reports those that do not suit.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub file: &'a Arc<SourceFile>,
    pub report: &'a Report,
    /// The warnings that the objects around the values allow.
    pub allowed: Allowed,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Arc<SourceFile>, report: &'a Report) -> Self {
        Self { file, report, allowed: Allowed::default() }
    }

    pub fn place(self, json: &Json) -> Place {
        self.file.place(json.span()).allowing(self.allowed)
    }

    pub fn read<T: FromJson>(self, key: &str, json: &Json) -> Option<T> {
        self.report.keep(T::from_json(json).map_err(|bad_value| bad_value.of(key, self.place(json))))
    }

    pub fn object(self, key: &str, json: &'a Json) -> Option<Fields<'a>> {
        if json.is_object() {
            return Some(Fields::new(self, json, json.members()));
        }
        self.report.add(BadValue::not("an object", json, "{ ... }").of(key, self.place(json)));
        None
    }

    /// A list's items. A lone value is a list of one, as PowerShell and many hands write it.
    pub fn items(self, json: &'a Json) -> impl Iterator<Item = &'a Json> {
        let items = json.as_items().iter().filter(|item| !item.is_null());
        items.take_while(move |_| !self.report.has_too_many_errors())
    }

    fn warn_of_repeated_key(self, earlier: &Json, later: &Json) {
        let name = later.text().unwrap_or_default();
        let message = format!("`{name}` is given twice: at {}, and here", self.place(earlier));
        let problem = Problem::warning(Code::RepeatedKey, message).at(self.place(later));
        self.report.add(problem.cure("the last one counts; remove the other"));
    }
}

/// An object's fields. When it is dropped, each key that nobody asked for is warned of.
pub(crate) struct Fields<'a> {
    pub reader: Reader<'a>,
    object: &'a Json,
    members: &'a [(Json, Json)],
    known_keys: RefCell<Vec<&'static str>>,
    accepts_any_key: Cell<bool>,
}

impl<'a> Fields<'a> {
    fn new(reader: Reader<'a>, object: &'a Json, members: &'a [(Json, Json)]) -> Self {
        Self { reader, object, members, known_keys: RefCell::default(), accepts_any_key: Cell::new(false) }
    }

    fn members_named(&self, key: &str) -> impl Iterator<Item = &'a (Json, Json)> {
        self.members.iter().filter(move |(name, _)| name.text().is_some_and(|name| names::same(name, key)))
    }

    /// A key's JSON, unless that is null.
    pub fn raw(&self, key: &'static str) -> Option<&'a Json> {
        self.known_keys.borrow_mut().push(key);

        let mut members = self.members_named(key);
        let mut last = members.next()?;
        for later in members {
            self.reader.warn_of_repeated_key(&last.0, &later.0);
            last = later;
        }
        Some(&last.1).filter(|value| !value.is_null())
    }

    /// Whether the key is there at all, which tells a file's format.
    pub fn has(&self, key: &str) -> bool {
        self.members_named(key).next().is_some()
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
        let is_blank = |value: &Json| value.text().is_some_and(|text| text.trim().is_empty());
        if self.raw(key).is_none_or(is_blank) {
            let problem = Problem::error(Code::MissingKey, format!("`{key}` is missing"));
            self.add(problem.at(self.place_of(key)).cure(format!("add \"{key}\": ...")));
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

    /// The objects of a list, each of which must have an `id`.
    pub fn objects_with_ids(&self, key: &'static str) -> Vec<Fields<'a>> {
        let mut objects = Vec::new();
        for object in self.objects(key) {
            object.require("id");
            objects.push(object);
        }
        objects
    }

    pub fn list<T: FromJson>(&self, key: &'static str) -> Vec<T> {
        self.items(key).filter_map(|item| self.reader.read(key, item)).collect()
    }

    /// An object with no keys, at this one's place: it stands for one that is missing from this.
    pub fn emptied(&self) -> Self {
        Self::new(self.reader, self.object, &[])
    }

    /// The members of an object whose keys are the user's own names.
    pub fn map(&self, key: &'static str) -> Vec<(String, &'a Json)> {
        let Some(object) = self.object(key) else { return Vec::new() };
        object.ignore_the_rest();

        let mut entries = Vec::<(String, &Json)>::new();
        let mut seen = HashMap::<String, (usize, &Json)>::new();
        for (key, value) in object.members {
            let name = names::composed(key.text().unwrap_or_default());
            if let Some((index, earlier)) = seen.get(&name) {
                self.reader.warn_of_repeated_key(earlier, key);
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
        self.known_keys.borrow_mut().extend(keys);
    }

    /// Warns of those of these keys that the object has, which mean something elsewhere but not here.
    pub fn ignore_with_cure(&self, keys: &[&'static str], cure: &str) {
        for key in keys.iter().filter(|key| self.has(key)) {
            if self.raw(key).is_some() {
                self.add(ignored_key(key).at(self.place_of(key)).cure(cure));
            }
        }
    }

    /// Whether a key's value `fits` what the player means by the key. One that does not is taken for the game's own
    /// data, and is only warned of: a file may be older than the key's meaning.
    pub fn is_meant(&self, key: &'static str, fits: impl FnOnce(&Json) -> bool, example: &str) -> bool {
        let is_meant = self.raw(key).is_none_or(fits);
        if !is_meant {
            self.ignore_with_cure(&[key], &format!("for the player, write something like \"{key}\": {example}"));
        }
        is_meant
    }

    /// The object at a key. Any other value there is taken for the game's own, as in `is_meant`.
    pub fn object_if_meant(&self, key: &'static str, example: &str) -> Option<Fields<'a>> {
        if self.is_meant(key, Json::is_object, example) { self.object(key) } else { None }
    }

    /// Reads `"allow"`, which then holds for all that is read of this object and of those inside it.
    pub fn read_allow(&mut self) {
        let is_names = |list: &Json| list.as_items().iter().all(|item| matches!(item.value, JsonValue::Text(_)));
        if !self.is_meant("allow", is_names, r#"["enlarged"]"#) {
            return;
        }

        for item in self.items("allow") {
            let name = item.text().unwrap_or_default();
            match Allowed::named(name) {
                Some(allowed) => self.reader.allowed = self.reader.allowed.join(allowed),
                None => self.add(not_allowable(name).at(self.reader.place(item))),
            }
        }
    }

    pub fn ignore_the_rest(&self) {
        self.accepts_any_key.set(true);
    }

    /// Tries a way to read this object, and reports nothing.
    pub fn first_error_of<T>(&self, read: impl FnOnce(&Fields) -> T) -> Option<Problem> {
        let report = Report::default();
        read(&Fields::new(Reader { report: &report, ..self.reader }, self.object, self.object.members()));
        report.take().into_iter().find(Problem::is_error)
    }

    pub fn place(&self) -> Place {
        self.reader.place(self.object)
    }

    /// Where the key's value stands, or else the object.
    pub fn place_of(&self, key: &'static str) -> Place {
        self.reader.place(self.raw(key).unwrap_or(self.object))
    }

    pub fn add(&self, problem: Problem) {
        self.reader.report.add(problem);
    }

    /// Reports a key's value as bad.
    pub fn refuse(&self, key: &'static str, fault: &str, cure: &str) {
        self.add(BadValue::new(fault, cure).of(key, self.place_of(key)));
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        if self.accepts_any_key.get() {
            return;
        }

        let mut known = self.known_keys.take();
        for (key, _) in self.members {
            // The exact spelling is the usual one, and much quicker to find.
            let name = key.text().unwrap_or_default();
            if known.contains(&name) || known.iter().any(|known| names::same(known, name)) || name == "$schema" {
                continue;
            }

            known.sort_unstable();
            known.dedup();
            self.add(ignored_key(name).at(self.reader.place(key)).cure(names::suggest(name, known.iter().copied())));
        }
    }
}

fn ignored_key(name: &str) -> Problem {
    Problem::warning(Code::UnknownKey, format!("`{name}` means nothing here, and is ignored"))
}

fn not_allowable(name: &str) -> Problem {
    let problem = Problem::warning(Code::UnknownId, format!("`{name}` is no warning that can be allowed"));
    problem.cure(names::suggest(name, ALLOWABLE.map(Code::name)))
}
