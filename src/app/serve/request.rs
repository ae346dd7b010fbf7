//! Reading one line of the protocol.

use crate::format::SETTING_NAMES;
use crate::model::{Millis, Point, Value, xy};
use crate::present::{Button, Input};
use crate::source::{BadValue, limits, names};
use serde_json::Value as Json;
use std::ops::RangeInclusive;
use std::path::PathBuf;

pub(super) const LONGEST_LINE: usize = 1 << 20;

/// Something that a game asks for.
pub(super) enum Request {
    Load(PathBuf),
    Preload(String),
    Start(String),
    Skip,
    Confirm,
    Pause,
    Resume,
    Stop,
    Choose(usize),
    Seek(Millis),
    Get(String),
    Set(String, Value),
    Pointer { at: Point, down: bool },
    Key { key: Key, down: bool },
    Step(Millis),
    Frame(PathBuf),
    Resize([u32; 2]),
    Volume(f64),
    World(Option<PathBuf>),
    Settings(SettingChanges),
    Quit,
}

/// The settings that a game gives. Those that it leaves out stay as they are.
pub(super) struct SettingChanges {
    /// An empty name stands for the script's own language.
    pub language: Option<String>,
    pub others: Vec<(&'static str, Json)>,
}

/// Makes a request of a line's fields, or fails with what is wrong with them.
type ReadRequest = fn(&RequestFields) -> Result<Request, String>;

const COMMANDS: [(&str, ReadRequest); 21] = [
    ("load", |fields| Ok(Request::Load(fields.text("path")?.into()))),
    ("preload", |fields| Ok(Request::Preload(fields.text("id")?.into()))),
    ("start", |fields| Ok(Request::Start(fields.text("id")?.into()))),
    ("skip", |_| Ok(Request::Skip)),
    ("confirm", |_| Ok(Request::Confirm)),
    ("pause", |_| Ok(Request::Pause)),
    ("resume", |_| Ok(Request::Resume)),
    ("stop", |_| Ok(Request::Stop)),
    ("choose", |fields| Ok(Request::Choose(fields.whole("index", 0..=u32::MAX)? as usize))),
    ("seek", |fields| Ok(Request::Seek(fields.time("ms")?))),
    ("get", |fields| Ok(Request::Get(fields.variable_name()?))),
    ("set", |fields| Ok(Request::Set(fields.variable_name()?, fields.value()?))),
    ("pointer", |fields| Ok(Request::Pointer { at: fields.point()?, down: fields.down()? })),
    ("key", |fields| Ok(Request::Key { key: fields.named("name", &Key::NAMES)?, down: fields.down()? })),
    ("step", |fields| Ok(Request::Step(fields.time("ms")?))),
    ("frame", |fields| Ok(Request::Frame(fields.text("path")?.into()))),
    ("resize", |fields| Ok(Request::Resize([fields.side("width")?, fields.side("height")?]))),
    ("volume", |fields| Ok(Request::Volume(fields.level()?))),
    ("world", |fields| Ok(Request::World(fields.optional_path()?))),
    ("settings", |fields| Ok(Request::Settings(fields.setting_changes()?))),
    ("quit", |_| Ok(Request::Quit)),
];

/// A key that a game passes on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Up,
    Down,
    Enter,
    Escape,
    Backlog,
}

impl Key {
    const NAMES: [(&str, Self); 5] = [
        ("up", Self::Up),
        ("down", Self::Down),
        ("enter", Self::Enter),
        ("escape", Self::Escape),
        ("backlog", Self::Backlog),
    ];

    /// What the key does as it goes down, or comes up.
    pub fn to_input(self, down: bool) -> Option<Input> {
        match self {
            Self::Escape => Some(Input::of_button(Button::Escape, down)),
            _ if !down => None,
            Self::Up => Some(Input::Move(-1)),
            Self::Down => Some(Input::Move(1)),
            Self::Enter => Some(Input::Confirm),
            Self::Backlog => Some(Input::Scroll(1.0)),
        }
    }
}

/// A line as it was understood.
pub(super) struct ParsedLine {
    /// The number to reply with, or null.
    pub number: Json,
    /// What is asked, or else why nothing is.
    pub request: Result<Request, String>,
}

pub(super) fn parse(line: &[u8]) -> ParsedLine {
    let fields = match RequestFields::parse(line) {
        Ok(fields) => fields,
        Err(why) => return ParsedLine { number: Json::Null, request: Err(why) },
    };
    let number = Some(fields.0["request"].clone()).filter(Json::is_number).unwrap_or_default();
    let request = fields.named("command", &COMMANDS).and_then(|read| read(&fields));
    ParsedLine { number, request }
}

/// A line's JSON object.
struct RequestFields(Json);

impl RequestFields {
    fn parse(line: &[u8]) -> Result<Self, String> {
        if line.len() > LONGEST_LINE {
            return Err("the line is longer than 1 MB, the limit".into());
        }
        let unmarked = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        match serde_json::from_slice(unmarked) {
            Ok(json @ Json::Object(_)) => Ok(Self(json)),
            Ok(_) => Err(r#"a command is an object, like {"request": 1, "command": "start", "id": "intro"}"#.into()),
            Err(error) => Err(format!("the line is not JSON in UTF-8: {error}")),
        }
    }

    fn read<'a, T>(&'a self, key: &str, wanted: &str, read: impl Fn(&'a Json) -> Option<T>) -> Result<T, String> {
        read(&self.0[key]).ok_or_else(|| format!("`{key}` should be {wanted}"))
    }

    fn text(&self, key: &str) -> Result<&str, String> {
        self.read(key, "a text", Json::as_str)
    }

    fn optional_text(&self, key: &str) -> Result<Option<String>, String> {
        let is_given = !self.0[key].is_null();
        is_given.then(|| self.text(key).map(String::from)).transpose()
    }

    fn named<T: Copy>(&self, key: &str, table: &[(&str, T)]) -> Result<T, String> {
        BadValue::named(self.text(key)?, table).map_err(|bad_value| bad_value.sentence_about(&format!("`{key}`")))
    }

    fn number(&self, key: &str) -> Result<f64, String> {
        self.read(key, "a number", Json::as_f64)
    }

    fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
        let least = f64::from(*range.start());
        let most = f64::from(*range.end());
        let suits = |number: &f64| number.fract() == 0.0 && (least..=most).contains(number);
        let wanted = format!("a whole number from {least} to {most}");
        self.read(key, &wanted, |json| json.as_f64().filter(suits).map(|number| number as u32))
    }

    fn time(&self, key: &str) -> Result<Millis, String> {
        Millis::checked(self.number(key)?).map_err(|bad_value| bad_value.sentence_about(&format!("`{key}`")))
    }

    fn side(&self, key: &str) -> Result<u32, String> {
        self.whole(key, 1..=limits::SCREEN_SIDE)
    }

    fn setting_changes(&self) -> Result<SettingChanges, String> {
        let given = SETTING_NAMES.into_iter().filter_map(|(name, _)| Some((name, self.0.get(name)?.clone())));
        Ok(SettingChanges { language: self.optional_text("language")?, others: given.collect() })
    }

    fn variable_name(&self) -> Result<String, String> {
        self.text("name").map(names::composed)
    }

    fn value(&self) -> Result<Value, String> {
        self.read("value", "a number, a text, true or false", Value::from_json)
    }

    fn point(&self) -> Result<Point, String> {
        Ok(xy(self.number("x")?, self.number("y")?))
    }

    fn down(&self) -> Result<bool, String> {
        self.read("down", "true or false", |json| if json.is_null() { Some(false) } else { json.as_bool() })
    }

    fn level(&self) -> Result<f64, String> {
        self.read("level", "a number from 0 to 1", |json| json.as_f64().filter(|level| (0.0..=1.0).contains(level)))
    }

    /// An empty path stands for none.
    fn optional_path(&self) -> Result<Option<PathBuf>, String> {
        let path = self.text("path")?;
        Ok((!path.is_empty()).then(|| path.into()))
    }
}
