//! Setting the members of a JSON object.

use super::layout;
use crate::source::{Code, FromJson, Json, Problem, Splice};

/// A key, and its value as JSON.
pub(super) type Member = (&'static str, String);

pub(super) fn object_text(members: &[Member]) -> String {
    let members: Vec<_> = members.iter().map(member_text).collect();
    format!("{{ {} }}", members.join(", "))
}

fn member_text((key, value): &Member) -> String {
    format!("\"{key}\": {value}")
}

/// Rewrites the values that differ, and adds the members that are lacking.
pub(super) fn set(text: &str, object: &Json, members: &[Member]) -> Vec<Splice> {
    let mut splices = Vec::new();
    let mut new_members = Vec::new();
    for member @ (key, value) in members {
        match object.member(key) {
            Some(old) if is_same_number(old, value) => {}
            Some(old) => splices.push((old.span(), value.clone())),
            None => new_members.push(member_text(member)),
        }
    }

    if !new_members.is_empty() {
        splices.extend(add(text, object, &new_members));
    }
    splices
}

fn is_same_number(old: &Json, new: &str) -> bool {
    f64::from_json(old).is_ok_and(|old| new.parse() == Ok(old))
}

fn add(text: &str, object: &Json, members: &[String]) -> Vec<Splice> {
    if let Some((key, value)) = object.members().last() {
        return layout::add_after(text, key.span().start..value.span().end, members);
    }

    let inside = object.span().start + 1;
    let closing_space = if text[inside..].starts_with('}') { " " } else { "" };
    vec![(inside..inside, format!(" {}{closing_space}", members.join(", ")))]
}

/// The object that a key holds. There is none where the key is absent or null.
pub(super) fn object_at<'a>(owner: &'a Json, key: &str) -> Result<Option<&'a Json>, Problem> {
    match owner.member(key).filter(|value| !value.is_null()) {
        Some(value) if !value.is_object() => {
            let message = format!("`{key}` holds {}, which would be lost", value.described());
            Err(Problem::error(Code::FailedWrite, message).cure("rename or remove it"))
        }
        object => Ok(object),
    }
}
