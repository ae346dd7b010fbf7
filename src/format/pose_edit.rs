//! Writing a pose back into a layered cutscene's file, in the layout that is there.

use crate::model::{Layer, Pose};
use crate::source::{Code, Edit, FromJson, Json, JsonValue, Problem, Splice};

/// A pose is written to four decimal places, since a pixel can show no more.
const STEPS_A_UNIT: f64 = 1e4;

/// The keys of a pose, each with its value as it is to be written.
fn pose_members(pose: Pose) -> [(&'static str, f64); 3] {
    let rounded = |value: f64| (value * STEPS_A_UNIT).round() / STEPS_A_UNIT;
    [("centerX", rounded(pose.center.x)), ("centerY", rounded(pose.center.y)), ("scale", rounded(pose.scale))]
}

fn member_as_json(key: &str, value: f64) -> String {
    format!("\"{key}\": {value:?}")
}

pub(crate) fn pose_as_json(pose: Pose) -> String {
    let members = pose_members(pose).map(|(key, value)| member_as_json(key, value));
    format!("{{ {} }}", members.join(", "))
}

/// One of a layer's two poses.
#[derive(Clone, Copy)]
pub(crate) enum PoseEnd {
    From,
    To,
}

impl PoseEnd {
    pub fn key(self) -> &'static str {
        match self {
            Self::From => "from",
            Self::To => "to",
        }
    }
}

/// Writes one of a layer's poses to its file.
pub(crate) fn write_pose(layer: &Layer, end: PoseEnd, pose: Pose) -> Result<Edit, Problem> {
    let key = end.key();
    let file = &layer.place.file;
    let json = Json::parse(file)?;
    let Some(layer_json) = value_starting_at(&json, layer.place.span().start) else {
        return Err(Problem::error(Code::FailedWrite, "the layer is not in its file"));
    };

    let splices = match layer_json.member(key) {
        None => {
            let new_member = format!("\"{key}\": {}", pose_as_json(pose));
            vec![add_members(&file.text, layer_json, &[new_member])]
        }
        Some(old_pose) if has_nothing_to_keep(&file.text, old_pose) => vec![(old_pose.span(), pose_as_json(pose))],
        Some(old_pose) => update_members(&file.text, old_pose, pose),
    };
    Edit::make(file, splices)
}

/// With no members, a slash can only begin a comment, which has to stay.
fn has_nothing_to_keep(text: &str, value: &Json) -> bool {
    value.members().is_empty() && !text[value.span()].contains('/')
}

/// Rewrites the numbers that differ, and adds those that are left out and no longer have their default.
fn update_members(text: &str, old_pose: &Json, pose: Pose) -> Vec<Splice> {
    let mut splices = Vec::new();
    let mut new_members = Vec::new();
    let defaults = pose_members(Pose::default());

    for ((key, value), (_, default)) in pose_members(pose).into_iter().zip(defaults) {
        if let Some(old_value) = old_pose.member(key) {
            if f64::from_json(old_value).ok() != Some(value) {
                splices.push((old_value.span(), format!("{value:?}")));
            }
        } else if value != default {
            new_members.push(member_as_json(key, value));
        }
    }

    splices.push(add_members(text, old_pose, &new_members));
    splices
}

/// Adds members at an object's end, set apart as its last one is.
fn add_members(text: &str, object: &Json, members: &[String]) -> Splice {
    let Some((last_key, last_value)) = object.members().last() else {
        let after_brace = object.span().start + 1;
        let spaced: Vec<_> = members.iter().map(|member| format!(" {member}")).collect();
        return (after_brace..after_brace, spaced.join(","));
    };

    let start = last_key.span().start;
    let end = last_value.span().end;
    let separator = separator_before(text, start);

    // A comment stays beside what it is about, so the new members go before the one that has it.
    let has_comment = text[end..].trim_start_matches([' ', '\t', ',']).starts_with('/');
    if has_comment {
        (start..start, members.iter().map(|member| format!("{member},{separator}")).collect())
    } else {
        (end..end, members.iter().map(|member| format!(",{separator}{member}")).collect())
    }
}

/// The line break and the indent before a byte that begins its line, or else one space.
fn separator_before(text: &str, start: usize) -> &str {
    let space_start = text[..start].trim_end().len();
    let space = &text[space_start..start];
    let Some(line_feed) = space.rfind('\n') else { return " " };

    let line_break = space[..line_feed].trim_end_matches('\r').len();
    &space[line_break..]
}

/// The value within `json` that begins at a byte of the file.
fn value_starting_at(json: &Json, start: usize) -> Option<&Json> {
    if json.span().start == start {
        return Some(json);
    }

    let contains_start = |child: &&Json| child.span().contains(&start);
    let child = match &json.value {
        JsonValue::List(items) => items.iter().find(contains_start),
        _ => json.members().iter().map(|(_, value)| value).find(contains_start),
    };
    value_starting_at(child?, start)
}
