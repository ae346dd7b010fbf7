//! Reading one line of the protocol.

use super::request_fields::RequestFields;
use crate::model::{Millis, Point, Value};
use crate::present::Key;
use serde_json::Value as Json;
use std::path::PathBuf;

/// Something that a game asks for.
pub(super) enum Request {
    Load(PathBuf),
    Unload(PathBuf),
    List,
    Preload {
        id: String,
        waits: bool,
    },
    Start(StartRequest),
    Save,
    Restore(String),
    Skip,
    Confirm,
    Pause,
    Resume,
    Stop,
    Choose(usize),
    Seek(Millis),
    Status,
    Get(String),
    /// With no value, the variable is removed.
    Set(String, Option<Value>),
    Variables,
    Pointer {
        at: Point,
        down: bool,
    },
    Key {
        key: Key,
        down: bool,
    },
    Step(Millis),
    Frame(FrameRequest),
    Draw(FrameRequest),
    Thumbnail(ThumbnailRequest),
    Resize([u32; 2]),
    Volume(f64),
    World(Option<PathBuf>),
    /// The settings that are left out stay as they are.
    Settings(Vec<(&'static str, Json)>),
    Trim,
    Quit,
}

pub(super) struct StartRequest {
    pub id: String,
    pub at: Millis,
    pub skippable: Option<bool>,
}

pub(super) struct FrameRequest {
    pub path: PathBuf,
    pub if_changed: bool,
    pub keeps_open: bool,
}

pub(super) struct ThumbnailRequest {
    pub id: String,
    pub at: Millis,
    pub size: [u32; 2],
    pub path: PathBuf,
}

/// Makes a request of a line's fields, or fails with what is wrong with them.
type ReadRequest = fn(&RequestFields) -> Result<Request, String>;

const COMMANDS: [(&str, ReadRequest); 30] = [
    ("load", |fields| Ok(Request::Load(fields.path()?))),
    ("unload", |fields| Ok(Request::Unload(fields.path()?))),
    ("list", |_| Ok(Request::List)),
    ("preload", |fields| Ok(Request::Preload { id: fields.id()?, waits: !fields.flag("async")? })),
    ("start", read_start),
    ("save", |_| Ok(Request::Save)),
    ("restore", |fields| Ok(Request::Restore(fields.text("state")?.into()))),
    ("skip", |_| Ok(Request::Skip)),
    ("confirm", |_| Ok(Request::Confirm)),
    ("pause", |_| Ok(Request::Pause)),
    ("resume", |_| Ok(Request::Resume)),
    ("stop", |_| Ok(Request::Stop)),
    ("choose", |fields| Ok(Request::Choose(fields.whole("index", 0..=u32::MAX)? as usize))),
    ("seek", |fields| Ok(Request::Seek(fields.time("ms")?))),
    ("status", |_| Ok(Request::Status)),
    ("get", |fields| Ok(Request::Get(fields.variable_name()?))),
    ("set", |fields| Ok(Request::Set(fields.variable_name()?, fields.value()?))),
    ("variables", |_| Ok(Request::Variables)),
    ("pointer", |fields| Ok(Request::Pointer { at: fields.point()?, down: fields.flag("down")? })),
    ("key", |fields| Ok(Request::Key { key: fields.named("name", &Key::NAMES)?, down: fields.flag("down")? })),
    ("step", |fields| Ok(Request::Step(fields.time("ms")?))),
    ("frame", |fields| read_frame(fields).map(Request::Frame)),
    ("draw", |fields| read_frame(fields).map(Request::Draw)),
    ("thumbnail", read_thumbnail),
    ("resize", |fields| Ok(Request::Resize(fields.size()?))),
    ("volume", |fields| Ok(Request::Volume(fields.level()?))),
    ("world", |fields| Ok(Request::World(fields.optional_path()?))),
    ("settings", |fields| Ok(Request::Settings(fields.settings()))),
    ("trim", |_| Ok(Request::Trim)),
    ("quit", |_| Ok(Request::Quit)),
];

fn read_start(fields: &RequestFields) -> Result<Request, String> {
    Ok(Request::Start(StartRequest {
        id: fields.id()?,
        at: fields.optional("atMs", RequestFields::time)?.unwrap_or_default(),
        skippable: fields.optional("skippable", RequestFields::truth)?,
    }))
}

fn read_frame(fields: &RequestFields) -> Result<FrameRequest, String> {
    Ok(FrameRequest {
        path: fields.path()?,
        if_changed: fields.flag("ifChanged")?,
        keeps_open: fields.flag("keepOpen")?,
    })
}

fn read_thumbnail(fields: &RequestFields) -> Result<Request, String> {
    Ok(Request::Thumbnail(ThumbnailRequest {
        id: fields.id()?,
        at: fields.optional("ms", RequestFields::time)?.unwrap_or_default(),
        size: fields.size()?,
        path: fields.path()?,
    }))
}

/// A line as it was understood.
pub(super) struct ParsedLine {
    /// The number to reply with, or null.
    pub number: Json,
    /// What is asked, or else why nothing is.
    pub request: Result<Request, String>,
    /// The fields that the command does not know.
    pub ignored: Vec<String>,
}

pub(super) fn parse(line: &[u8]) -> ParsedLine {
    let fields = match RequestFields::parse(line) {
        Ok(fields) => fields,
        Err(why) => return ParsedLine { number: Json::Null, request: Err(why), ignored: Vec::new() },
    };
    let number = fields.get("request").filter(|number| number.is_number()).cloned().unwrap_or_default();
    let request = fields.named("command", &COMMANDS).and_then(|read| read(&fields));
    ParsedLine { number, request, ignored: fields.unknown_keys() }
}
