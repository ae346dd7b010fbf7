//! The text that a game keeps of a saved state: `cutscene.`, a version, a dot, and JSON in zlib in base64.
//!
//! It has no space, quote or line break, so it fits any save file, and zlib's checksum tells when it is damaged.

use crate::source::{Code, Problem, limits};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use serde_json::Value as Json;
use std::io::Read;

const PREFIX: &str = "cutscene.";
/// Every later release must read the states of this version.
const VERSION: u32 = 1;
/// No time, place or count in a state is greater, so no sum of them overflows.
const GREATEST_NUMBER: f64 = 1e15;

pub(crate) fn to_text(state: &Json) -> Result<String, Problem> {
    let json = state.to_string();
    let mut packed = Vec::new();
    let encoded = ZlibEncoder::new(json.as_bytes(), Compression::default()).read_to_end(&mut packed);

    let text = format!("{PREFIX}{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed));
    if encoded.is_err() || json.len() > limits::UNPACKED_STATE_BYTES || text.len() > limits::STATE_BYTES {
        let problem = Problem::error(Code::Limit, "the state is past the limit of 1 MB, or 16 MB before it is packed");
        return Err(problem.cure("keep less in variables and in Lua's tables"));
    }
    Ok(text)
}

/// The text may have been through a file, and have gained a byte order mark, line breaks or padding there.
pub(crate) fn from_text(text: &str) -> Result<Json, Problem> {
    let text = text.replace(|letter: char| letter.is_whitespace() || "\u{feff}\0".contains(letter), "");
    let (version, body) =
        text.strip_prefix(PREFIX).and_then(|rest| rest.split_once('.')).ok_or_else(|| foreign(&text))?;

    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => {
            let message = format!("the state is of version {version}, and this player reads {VERSION}");
            return Err(Problem::error(Code::Save, message).cure("use the newer player that saved it"));
        }
        _ => return Err(damaged("it has no version")),
    }

    let packed = URL_SAFE_NO_PAD.decode(body).map_err(|_| damaged("it is cut short, or has been changed"))?;
    let json = serde_json::from_slice(&unpacked(&packed)?).map_err(damaged)?;
    if !are_numbers_in_bounds(&json) {
        return Err(damaged("a number in it is too great"));
    }
    Ok(json)
}

fn unpacked(packed: &[u8]) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(packed).take(limits::UNPACKED_STATE_BYTES as u64 + 1);
    let outcome = decoder.read_to_end(&mut bytes);

    if bytes.len() > limits::UNPACKED_STATE_BYTES {
        return Err(damaged("it unpacks to more than 16 MB, the limit"));
    }
    if outcome.is_err() || !decoder.into_inner().into_inner().is_empty() {
        return Err(damaged("it is cut short, or has been changed"));
    }
    Ok(bytes)
}

fn are_numbers_in_bounds(json: &Json) -> bool {
    match json {
        Json::Number(number) => number.as_f64().is_some_and(|number| number.abs() <= GREATEST_NUMBER),
        Json::Array(items) => items.iter().all(are_numbers_in_bounds),
        Json::Object(members) => members.values().all(are_numbers_in_bounds),
        Json::Null | Json::Bool(_) | Json::String(_) => true,
    }
}

fn foreign(text: &str) -> Problem {
    let problem = Problem::error(Code::Save, "this is not a state that `save` gave");
    problem.cure(if text.starts_with('{') { "a save file is resumed with --save FILE" } else { "give the whole text" })
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::Save, format!("the state is damaged: {cause}")).cure("give the whole text that `save` gave")
}
