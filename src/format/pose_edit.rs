//! Writing a pose back into a layered cutscene's file, in the layout that is there.

use crate::model::{Layer, Pose};
use crate::source::{Code, Edit, FromJson, Json, JsonValue, Problem, Splice, names};

/// Each with no more digits than a pixel can show.
fn fields(pose: Pose) -> [(&'static str, f64); 3] {
    [("centerX", pose.center.x), ("centerY", pose.center.y), ("scale", pose.scale)]
        .map(|(key, value)| (key, (value * 1e4).round() / 1e4))
}

pub(crate) fn pose_as_json(pose: Pose) -> String {
    format!("{{ {} }}", fields(pose).map(|(key, value)| format!("\"{key}\": {value:?}")).join(", "))
}

/// `key` is `from` or `to`.
pub(crate) fn write_pose(layer: &Layer, key: &str, pose: Pose) -> Result<Edit, Problem> {
    let file = &layer.place.file;
    let json = Json::parse(file)?;
    let object = at(&json, layer.place.span().start)
        .ok_or_else(|| Problem::error(Code::FailedWrite, "the layer is not in its file"))?;
    let splices = match member(object, key) {
        None => vec![insertion(&file.text, object, &[format!("\"{key}\": {}", pose_as_json(pose))])],
        // With no members, a slash can only begin a comment, which has to stay.
        Some(old) if old.members().is_empty() && !file.text[old.span()].contains('/') => {
            vec![(old.span(), pose_as_json(pose))]
        }
        Some(old) => {
            let (mut splices, mut added) = (Vec::new(), Vec::new());
            for ((key, value), (_, usual)) in fields(pose).into_iter().zip(fields(Pose::default())) {
                match member(old, key) {
                    Some(old) if f64::from_json(old).ok() != Some(value) => {
                        splices.push((old.span(), format!("{value:?}")))
                    }
                    None if value != usual => added.push(format!("\"{key}\": {value:?}")),
                    _ => {}
                }
            }
            splices.push(insertion(&file.text, old, &added));
            splices
        }
    };
    Edit::make(file, splices)
}

/// The value that begins at a byte.
fn at(json: &Json, start: usize) -> Option<&Json> {
    match &json.value {
        _ if json.span().start == start => Some(json),
        JsonValue::List(items) => at(items.iter().find(|item| item.span().contains(&start))?, start),
        _ => at(&json.members().iter().find(|(_, value)| value.span().contains(&start))?.1, start),
    }
}

fn member<'a>(object: &'a Json, key: &str) -> Option<&'a Json> {
    object
        .members()
        .iter()
        .rfind(|(name, _)| name.text().is_some_and(|name| names::same(name, key)))
        .map(|(_, value)| value)
}

/// Adds members at an object's end, set apart as its last one is.
fn insertion(text: &str, object: &Json, members: &[String]) -> Splice {
    let Some((key, value)) = object.members().last() else {
        let inside = object.span().start + 1;
        return (inside..inside, members.iter().map(|member| format!(" {member}")).collect::<Vec<_>>().join(","));
    };
    let (start, end) = (key.span().start, value.span().end);
    let space = &text[text[..start].trim_end().len()..start];
    let space = space.rfind('\n').map_or(" ", |newline| &space[space[..newline].trim_end_matches('\r').len()..]);
    if text[end..].trim_start_matches([' ', '\t', ',']).starts_with('/') {
        // The comment stays beside what it is about.
        return (start..start, members.iter().map(|member| format!("{member},{space}")).collect());
    }
    (end..end, members.iter().map(|member| format!(",{space}{member}")).collect())
}
