//! How operators, texts and names are written.

use crate::model::Operator;

/// The signs of an assignment, each with the operator that it applies to the variable's old value.
pub(in crate::format) const ASSIGNMENT_SIGNS: [(&str, Option<Operator>); 4] =
    [("+=", Some(Operator::Add)), ("-=", Some(Operator::Subtract)), ("*=", Some(Operator::Multiply)), ("=", None)];

/// The binary operators, by rising precedence. All bind more tightly than `&&`, and less so than a prefix such as `!`.
/// A longer sign comes before its own beginning.
pub(super) const PRECEDENCE_LEVELS: [&[(&str, Operator)]; 4] = [
    &[("===", Operator::Equal), ("==", Operator::Equal), ("!==", Operator::Unequal), ("!=", Operator::Unequal)],
    &[("<=", Operator::AtMost), (">=", Operator::AtLeast), ("<", Operator::Less), (">", Operator::Greater)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// A word processor makes one of these dashes of a minus.
pub(super) const DASHES: [char; 2] = ['–', '−'];

/// Each opening quote, with the quotes that may close it. A word processor curls quotes.
pub(super) const QUOTES: [(char, &[char]); 6] =
    [('"', &['"']), ('\'', &['\'']), ('“', &['”']), ('‘', &['’']), ('«', &['»']), ('„', &['“', '”'])];

/// Whether a letter may be part of a variable's name.
pub(in crate::format) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}
