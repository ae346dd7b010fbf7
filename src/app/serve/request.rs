//! Reading one line of the protocol.

use crate::model::{Millis, Point, Value, xy};
use crate::show::{Grip, Input};
use crate::source::{BadValue, limits, names};
use serde_json::Value as Json;
use std::path::PathBuf;

pub(super) const LONGEST_LINE: usize = 1 << 20;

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
    Quit,
}

type Read = fn(&Fields) -> Result<Request, String>;

const COMMANDS: [(&str, Read); 20] = [
    ("load", |fields| Ok(Request::Load(fields.text("path")?.into()))),
    ("preload", |fields| Ok(Request::Preload(fields.text("id")?.into()))),
    ("start", |fields| Ok(Request::Start(fields.text("id")?.into()))),
    ("skip", |_| Ok(Request::Skip)),
    ("confirm", |_| Ok(Request::Confirm)),
    ("pause", |_| Ok(Request::Pause)),
    ("resume", |_| Ok(Request::Resume)),
    ("stop", |_| Ok(Request::Stop)),
    ("choose", |fields| Ok(Request::Choose(fields.whole("index", 0, u32::MAX)? as usize))),
    ("seek", |fields| Ok(Request::Seek(fields.time("ms")?))),
    ("get", |fields| Ok(Request::Get(names::composed(fields.text("name")?)))),
    ("set", |fields| {
        Ok(Request::Set(
            names::composed(fields.text("name")?),
            fields.read("value", "a number, a text, true or false", Value::from_json)?,
        ))
    }),
    ("pointer", |fields| {
        Ok(Request::Pointer { at: xy(fields.number("x")?, fields.number("y")?), down: fields.down()? })
    }),
    ("key", |fields| {
        let key = BadValue::named(fields.text("name")?, &Key::NAMES)
            .map_err(|bad_value| bad_value.sentence_about("`name`"))?;
        Ok(Request::Key { key, down: fields.down()? })
    }),
    ("step", |fields| Ok(Request::Step(fields.time("ms")?))),
    ("frame", |fields| Ok(Request::Frame(fields.text("path")?.into()))),
    ("resize", |fields| {
        Ok(Request::Resize([
            fields.whole("width", 1, limits::SCREEN_SIDE)?,
            fields.whole("height", 1, limits::SCREEN_SIDE)?,
        ]))
    }),
    ("volume", |fields| {
        fields
            .read("level", "a number from 0 to 1", |json| json.as_f64().filter(|level| (0.0..=1.0).contains(level)))
            .map(Request::Volume)
    }),
    ("world", |fields| {
        Ok(Request::World(Some(fields.text("path")?).filter(|path| !path.is_empty()).map(PathBuf::from)))
    }),
    ("quit", |_| Ok(Request::Quit)),
];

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

    /// What it does as it goes down, or comes up.
    pub fn input(self, down: bool) -> Option<Input> {
        Some(match self {
            Self::Escape if !down => Input::Release(Grip::Key),
            _ if !down => return None,
            Self::Up => Input::Move(-1),
            Self::Down => Input::Move(1),
            Self::Enter => Input::Confirm,
            Self::Escape => Input::Press(Grip::Key),
            Self::Backlog => Input::Scroll(1.0),
        })
    }
}

/// The number to reply with, and what is asked or else why nothing is.
pub(super) fn parse(line: &[u8]) -> (Json, Result<Request, String>) {
    if line.len() > LONGEST_LINE {
        return (Json::Null, Err("the line is longer than 1 MB, the limit".into()));
    }
    let fields = match serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)) {
        Ok(json @ Json::Object(_)) => Fields(json),
        Ok(_) => {
            return (
                Json::Null,
                Err(r#"a command is an object, like {"request": 1, "command": "start", "id": "intro"}"#.into()),
            );
        }
        Err(error) => return (Json::Null, Err(format!("the line is not JSON in UTF-8: {error}"))),
    };
    let number = Some(fields.0["request"].clone()).filter(Json::is_number).unwrap_or_default();
    let read = fields
        .text("command")
        .and_then(|name| BadValue::named(name, &COMMANDS).map_err(|bad_value| bad_value.sentence_about("`command`")));
    (number, read.and_then(|read| read(&fields)))
}

struct Fields(Json);

impl Fields {
    fn read<'a, T>(&'a self, key: &str, wanted: &str, read: impl Fn(&'a Json) -> Option<T>) -> Result<T, String> {
        read(&self.0[key]).ok_or_else(|| format!("`{key}` should be {wanted}"))
    }

    fn text(&self, key: &str) -> Result<&str, String> {
        self.read(key, "a text", Json::as_str)
    }

    fn number(&self, key: &str) -> Result<f64, String> {
        self.read(key, "a number", Json::as_f64)
    }

    fn down(&self) -> Result<bool, String> {
        self.read("down", "true or false", |json| json.as_bool().or(json.is_null().then_some(false)))
    }

    fn whole(&self, key: &str, least: u32, most: u32) -> Result<u32, String> {
        let suits = |number: &f64| number.fract() == 0.0 && (least.into()..=most.into()).contains(number);
        self.read(key, &format!("a whole number from {least} to {most}"), |json| {
            json.as_f64().filter(suits).map(|number| number as u32)
        })
    }

    fn time(&self, key: &str) -> Result<Millis, String> {
        Millis::checked(self.number(key)?).map_err(|bad_value| bad_value.sentence_about(&format!("`{key}`")))
    }
}
