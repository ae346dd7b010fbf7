//! The changes that can be made by hand, and the bytes that each one takes.

use super::keys::{self, NewKey};
use super::members::{self, Member};
use crate::model::Millis;
use crate::source::{Code, Edit, Json, JsonValue, Place, Problem, Splice};

/// Keys of an object, each with a number.
pub(crate) type Numbers = Vec<(&'static str, f64)>;

/// A change to one object of a file.
pub(crate) enum ObjectChange {
    Set(Numbers),
    /// A change to the object at one of its keys, which is made if it is lacking.
    Inside(&'static str, Box<ObjectChange>),
    /// The keys are in order of time.
    SetKeys(Vec<(Millis, Numbers)>),
    MoveKey {
        from: Millis,
        to: Millis,
    },
    RemoveKey(Millis),
    /// Gives the key at a time the easing of this name.
    EaseKey(Millis, &'static str),
}

/// Changes the innermost object around a place. Gives no edit if the file says so already.
pub(crate) fn write_change(place: &Place, change: &ObjectChange) -> Result<Option<Edit>, Problem> {
    let splices = splices_for(place, change)?;
    if splices.is_empty() { Ok(None) } else { Edit::make(&place.file, splices).map(Some) }
}

fn splices_for(place: &Place, change: &ObjectChange) -> Result<Vec<Splice>, Problem> {
    let json = Json::parse(&place.file)?;
    let Some(object) = innermost_object(&json, place.span().start) else {
        return Err(Problem::error(Code::FailedWrite, "this is not written in a JSON object").at(place.clone()));
    };
    change.splices(&place.file.text, object).map_err(|refusal| refusal.at(place.clone()))
}

impl ObjectChange {
    pub fn inside(self, key: &'static str) -> Self {
        Self::Inside(key, Box::new(self))
    }

    fn splices(&self, text: &str, object: &Json) -> Result<Vec<Splice>, Problem> {
        let set_in_keys = |time: Millis, member: Member| {
            let written = keys::at(object, time);
            written.flat_map(|key| members::set(text, key, std::slice::from_ref(&member))).collect()
        };

        Ok(match self {
            Self::Set(numbers) => members::set(text, object, &as_members(numbers)),
            Self::Inside(key, change) => match members::object_at(object, key)? {
                Some(inner) => change.splices(text, inner)?,
                None => members::set(text, object, &[(key, members::object_text(&change.members_of_new_object()))]),
            },
            Self::SetKeys(new_keys) => keys::set(text, object, &as_keys(new_keys)),
            Self::MoveKey { from: time, .. } | Self::RemoveKey(time) | Self::EaseKey(time, _)
                if keys::at(object, *time).next().is_none() =>
            {
                let problem = Problem::error(Code::FailedWrite, "this is the layer's `from` or `to`, and no key");
                return Err(problem.cure("drag the end of its bar"));
            }
            Self::MoveKey { from, to } => set_in_keys(*from, ("atMs", to.0.to_string())),
            Self::RemoveKey(time) => keys::remove(text, object, *time),
            Self::EaseKey(time, easing) => set_in_keys(*time, ("easing", format!("\"{easing}\""))),
        })
    }

    fn members_of_new_object(&self) -> Vec<Member> {
        match self {
            Self::Set(numbers) => as_members(numbers),
            Self::Inside(key, change) => vec![(key, members::object_text(&change.members_of_new_object()))],
            Self::SetKeys(new_keys) => vec![("keys", keys::list_text(&as_keys(new_keys)))],
            Self::MoveKey { .. } | Self::RemoveKey(_) | Self::EaseKey(..) => Vec::new(),
        }
    }
}

fn as_members(numbers: &Numbers) -> Vec<Member> {
    numbers.iter().map(|(key, number)| (*key, number.to_string())).collect()
}

fn as_keys(keys: &[(Millis, Numbers)]) -> Vec<NewKey> {
    keys.iter().map(|(at, numbers)| NewKey { at: *at, members: as_members(numbers) }).collect()
}

fn innermost_object(json: &Json, at: usize) -> Option<&Json> {
    let holds_it = |child: &&Json| child.span().contains(&at);
    let child = match &json.value {
        JsonValue::List(items) => items.iter().find(holds_it),
        _ => json.members().iter().map(|(_, value)| value).find(holds_it),
    };
    child.and_then(|child| innermost_object(child, at)).or(Some(json).filter(|json| json.is_object()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceFile;
    use fastrand::Rng;
    use serde_json::{Value, json};

    fn changed(text: &str, change: &ObjectChange) -> String {
        let mut splices = splices_for(&SourceFile::new("a.json", text.into()).place(0..1), change).unwrap();
        splices.sort_by_key(|(span, _)| span.start);

        let mut text = text.to_string();
        for (span, new) in splices.into_iter().rev() {
            text.replace_range(span, &new);
        }
        text
    }

    fn key_at(ms: f64) -> ObjectChange {
        ObjectChange::SetKeys(vec![(Millis(ms), vec![("x", 7.5)])])
    }

    #[test]
    fn a_new_key_is_laid_out_like_its_neighbours_and_leaves_a_comment_beside_its_own() {
        let before = "{ \"keys\": [\r\n\t{ \"atMs\": 0 }, // in\r\n\t{ \"atMs\": 90 } // out\r\n] }";
        let between = before.replace("// in", "// in\r\n\t{ \"atMs\": 50, \"x\": 7.5 },");
        assert_eq!(changed(before, &key_at(50.0)), between);
        let last = before.replace("} // out", "}, // out\r\n\t{ \"atMs\": 100, \"x\": 7.5 }");
        assert_eq!(changed(before, &key_at(100.0)), last);
    }

    #[test]
    fn several_keys_can_follow_one_that_has_a_comment() {
        let keys = ObjectChange::SetKeys(vec![(Millis(5.0), Vec::new()), (Millis(9.0), Vec::new())]);
        let listed = changed("{ \"keys\": [\n{ \"atMs\": 0 } // in\n] }", &keys);
        assert_eq!(listed, "{ \"keys\": [\n{ \"atMs\": 0 }, // in\n{ \"atMs\": 5 },\n{ \"atMs\": 9 }\n] }");
        let alone = changed("{ \"keys\":\n{ \"atMs\": 0 } // in\n}", &keys);
        assert_eq!(alone, "{ \"keys\":\n[{ \"atMs\": 0 },\n{ \"atMs\": 5 },\n{ \"atMs\": 9 }] // in\n}");
    }

    #[test]
    fn what_is_lacking_is_made() {
        let camera = key_at(0.0).inside("camera");
        let made = r#"{ "id": 1, "camera": { "keys": [{ "atMs": 0, "x": 7.5 }] } }"#;
        assert_eq!(changed(r#"{ "id": 1 }"#, &camera), made);
        assert_eq!(changed(r#"{ "id": 1, "camera": null }"#, &camera), made);
        assert_eq!(changed(r#"{ "id": 1, "camera": {} }"#, &camera), made);
        assert_eq!(changed(r#"{ "id": 1, "camera": { "keys": [] } }"#, &camera), made);
    }

    #[test]
    fn a_key_that_stands_alone_becomes_a_list() {
        let written = changed(r#"{ "keys": { "atMs": 5 } }"#, &key_at(0.0));
        assert_eq!(written, r#"{ "keys": [{ "atMs": 0, "x": 7.5 }, { "atMs": 5 }] }"#);
    }

    #[test]
    fn the_games_own_data_is_not_written_over() {
        let file = SourceFile::new("a.json", r#"{ "camera": "main" }"#.into());
        let refusal = splices_for(&file.place(0..1), &key_at(0.0).inside("camera")).unwrap_err();
        assert!(refusal.message.contains("would be lost"), "{}", refusal.message);
    }

    /// A layer with keys at 100, 200 and so on, and with spacing and comments wherever they may stand.
    fn any_layer(dice: &mut Rng, key_count: u32) -> String {
        let mut tokens = vec!["{".to_string(), "\"keys\"".into(), ":".into(), "[".into()];
        for index in 1..=key_count {
            tokens.push(format!("{{ \"atMs\": {index}00 }}"));
            tokens.extend((index < key_count || dice.bool()).then(|| ",".into()));
        }
        tokens.extend(["]".into(), "}".into()]);

        let gaps =
            ["", " ", "\n  ", "\r\n\t", " // №,\n ", " /* №, */ ", " /* №\n, */\n", " /* № */\r\n", "/*№*//*№*/"];
        tokens.iter().map(|token| format!("{token}{}", gaps[dice.usize(..gaps.len())])).collect()
    }

    #[test]
    fn any_change_in_any_layout_gives_the_right_keys_and_keeps_every_comment() {
        let mut dice = Rng::with_seed(1);
        for _ in 0..5000 {
            let count = dice.u32(0..4);
            let before = any_layer(&mut dice, count);
            let mut keys: Vec<_> = (1..=count).map(|index| json!({ "atMs": index * 100 })).collect();

            let index = dice.u32(0..=count);
            let time = Millis(f64::from(index * 100 + 100));
            let change = match dice.u32(..if index < count { 4 } else { 1 }) {
                0 => {
                    keys.insert(index as usize, json!({ "atMs": index * 100 + 50, "x": 7.5 }));
                    key_at(time.0 - 50.0)
                }
                1 => {
                    keys[index as usize]["x"] = 7.5.into();
                    key_at(time.0)
                }
                2 => {
                    keys[index as usize]["atMs"] = 1.into();
                    ObjectChange::MoveKey { from: time, to: Millis(1.0) }
                }
                _ => {
                    keys.remove(index as usize);
                    ObjectChange::RemoveKey(time)
                }
            };

            let after = changed(&before, &change);
            let read = Json::parse(&SourceFile::new("a.json", after.clone())).map(|json| json.to_plain()).ok();
            assert_eq!(read, Some(json!({ "keys": Value::from(keys) })), "{before}\n{after}");
            assert_eq!(after.matches('№').count(), before.matches('№').count(), "{before}\n{after}");
        }
    }
}
