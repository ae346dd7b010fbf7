//! The loop that a file's own tags ask for.

use crate::source::names;
use std::ops::Range;
use symphonia::core::meta::{Metadata, RawTag};

/// The frames to repeat. With no end in the tags, the range ends at `u64::MAX`.
pub(super) fn read(mut metadata: Metadata) -> Option<Range<u64>> {
    let revision = metadata.skip_to_latest()?;
    let containers = revision.per_track.iter().map(|track| &track.metadata).chain([&revision.media]);
    let tags = containers.flat_map(|container| &container.tags).map(|tag| &tag.raw);
    let number = |name| tags.clone().find(|tag| is_named(tag, name))?.value.to_string().trim().parse::<u64>().ok();

    let start = number("LOOPSTART").unwrap_or(0);
    let length = number("LOOPLENGTH").filter(|length| *length > 0);
    let end = length.map(|length| start.saturating_add(length)).or_else(|| number("LOOPEND"));
    Some(start..end.filter(|end| *end > start).unwrap_or(u64::MAX))
}

/// In an MP3 the name of such a tag is in a field under it.
fn is_named(tag: &RawTag, name: &str) -> bool {
    let mut fields = tag.sub_fields.iter().flatten();
    names::same(&tag.key, name) || fields.any(|field| names::same(&field.value.to_string(), name))
}
