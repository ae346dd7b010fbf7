//! Seeded damage to files, for fuzzing their readers.

use fastrand::Rng;
use serde_json::{Value, json};

const SCRAPS: [&str; 20] = [
    "\"",
    "{",
    "]",
    ",",
    "\n",
    "*",
    "/*",
    "\\",
    "(",
    "-",
    "1e308",
    "null",
    "й",
    "\u{301}",
    "<i>",
    "</i>",
    "<pause=1e308>",
    "<speed=0.01>я</speed>",
    "\n*END_IF\n",
    "\n*BREAK\n",
];

/// Cut, spliced, or with a byte changed.
fn mangled(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let stretch = |rng: &mut Rng| {
            // Often near the start, where the header is.
            let reach = if rng.bool() { bytes.len().min(64) } else { bytes.len() };
            let start = rng.usize(..=reach);
            start..bytes.len().min(start + [0, 1, 1, 40][rng.usize(..4)])
        };
        let (gone, copied) = (stretch(rng), stretch(rng));
        let scraps = [&bytes[copied], SCRAPS[rng.usize(..SCRAPS.len())].as_bytes(), &[rng.u8(..)]].map(<[u8]>::to_vec);
        bytes.splice(gone, scraps[rng.usize(..3)].clone());
    }
    bytes
}

/// Still JSON, so that it gets past the parser: one value is an odd one, or its neighbour's.
fn twist(json: &mut Value, rng: &mut Rng) {
    let mut inside: Vec<_> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    let count = inside.len();
    match rng.u8(..12) {
        2.. if count > 0 => twist(inside.swap_remove(rng.usize(..count)), rng),
        1 if count > 0 => *inside[rng.usize(..count)] = inside[rng.usize(..count)].clone(),
        _ => *json = json!([null, 0, -1, 1e-300, 1e308, 86_400_000, "", "я", true, [], {}])[rng.usize(..11)].take(),
    }
}

pub fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Some(mut json) = serde_json::from_slice(bytes).ok().filter(|_| rng.u8(..4) > 0) else {
        return mangled(bytes, rng);
    };
    twist(&mut json, rng);
    json.to_string().into()
}
