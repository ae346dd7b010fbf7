//! Guessing the encoding of bytes that do not say it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The encoding to decode bytes with. A byte order mark overrules it there.
pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector would say the same, but weighs every code page first, which takes longer than all else in loading.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"ru"), Utf8Detection::Allow)
}

/// A name whose file does not say its encoding.
pub(crate) fn text_in_any_code_page(bytes: &[u8]) -> String {
    guess(bytes).decode(bytes).0.into_owned()
}
