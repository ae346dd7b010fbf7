//! The version of the save format.

/// Every later release must read the saves of this version.
pub(super) const VERSION: u32 = 1;
