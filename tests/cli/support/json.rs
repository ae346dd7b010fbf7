//! Reading the project's own content as plain JSON.

use serde_json::Value;

/// Each comment must have a line to itself.
pub fn commented_json(text: &str) -> Value {
    let uncommented: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    serde_json::from_str(&uncommented).unwrap()
}
