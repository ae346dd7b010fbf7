//! The keys that an editor writes for its own use.

/// The player accepts these keys on a story's main objects, even where it has no use for them.
pub(in crate::format) const EDITOR_KEYS: [&str; 6] = ["id", "position", "folderId", "metadata", "note", "title"];
