//! The warnings that an author has said are meant, with `"allow"`.

use super::{Code, names};

/// The codes that can be allowed: those of the warnings that may point into a cutscene, a layer or a line.
pub(crate) const ALLOWABLE: [Code; 32] = [
    Code::BadValue,
    Code::CancelledPan,
    Code::ColourProfile,
    Code::CutVoice,
    Code::Dip,
    Code::Enlarged,
    Code::FastLine,
    Code::Flashes,
    Code::FrameSize,
    Code::Gap,
    Code::InexactPath,
    Code::Jump,
    Code::LateLine,
    Code::Limit,
    Code::LongLine,
    Code::Markup,
    Code::MissingAsset,
    Code::MissingCallback,
    Code::MissingGlyph,
    Code::NearMiss,
    Code::NoEffect,
    Code::OffScreen,
    Code::OtherShape,
    Code::RepeatedKey,
    Code::SmallScale,
    Code::Uncovered,
    Code::UnheardSound,
    Code::Units,
    Code::UnknownKey,
    Code::Unmerged,
    Code::UnseenEffect,
    Code::UnseenLayer,
];

/// A set of codes. Every place has one, so it is kept as a bit for each of `ALLOWABLE`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Allowed(u64);

impl Allowed {
    /// The set of the one code that has this name, if that can be allowed.
    pub fn named(name: &str) -> Option<Self> {
        ALLOWABLE.iter().position(|code| names::same(code.name(), name)).map(|index| Self(1 << index))
    }

    pub fn join(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, code: Code) -> bool {
        ALLOWABLE.iter().position(|allowable| *allowable == code).is_some_and(|index| self.0 & (1 << index) != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_allows_its_own_code_alone() {
        for code in ALLOWABLE {
            let allowed = Allowed::named(&code.name().to_uppercase()).unwrap();
            assert!(ALLOWABLE.iter().all(|other| allowed.has(*other) == (*other == code)), "{code:?}");
            assert!(!allowed.has(Code::MissingKey));
        }
        assert!(Allowed::named("missing-key").is_none());
    }
}
