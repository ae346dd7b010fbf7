//! From a written text to its pieces. Nothing is an error: what is no markup is words.

use super::tag::{SpanKind, SpanStyle, Tag};
use crate::format::ranges;
use crate::model::{Colour, Markup, Piece, Style, TagFault};
use crate::source::{BadValue, FromJson, Json};
use std::collections::HashMap;
use std::ops::Range;

/// What a backslash takes the meaning from.
const ESCAPED_SIGNS: [char; 2] = ['<', '{'];

/// A part of a text, before its tags are paired.
enum Token {
    Piece(Piece),
    Tag(Range<usize>, Tag),
}

impl FromJson for Markup {
    fn from_json(json: &Json) -> Result<Self, BadValue> {
        Ok(parse(&String::from_json(json)?))
    }
}

pub(in crate::format) fn parse(written: &str) -> Markup {
    let mut tokens = tokens_of(written);
    demote_unpaired_tags(&mut tokens);

    let mut open_spans = OpenSpans::default();
    let pieces = tokens.into_iter().map(|token| match token {
        Token::Piece(piece) => piece,
        Token::Tag(_, Tag::Open(style)) => Piece::Style(open_spans.open(style)),
        Token::Tag(_, Tag::Close(kind)) => Piece::Style(open_spans.close(kind)),
        Token::Tag(_, Tag::Pause(length)) => Piece::Pause(length),
        Token::Tag(span, Tag::Faulty(_, fault)) => Piece::StrayTag(span, fault),
    });
    Markup::new(written, pieces.collect())
}

fn tokens_of(written: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut words_start = 0;

    for (at, _) in written.match_indices(ESCAPED_SIGNS) {
        let words = |end| Token::Piece(Piece::Words(words_start..end));
        if written[..at].ends_with('\\') {
            tokens.push(words(at - 1));
            words_start = at;
        } else if let Some((tag, length)) = Tag::at_start_of(&written[at..]) {
            tokens.extend([words(at), Token::Tag(at..at + length, tag)]);
            words_start = at + length;
        } else if let Some(length) = braced_name_length(&written[at..]) {
            tokens.extend([words(at), Token::Piece(Piece::Variable(at..at + length))]);
            words_start = at + length;
        }
    }

    tokens.push(Token::Piece(Piece::Words(words_start..written.len())));
    tokens
}

/// The length of the `{name}` that a text begins with.
fn braced_name_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('{')?;
    let name_length = rest.find(['{', '}', '<'])?;
    rest[name_length..].starts_with('}').then_some(name_length + "{}".len())
}

/// A closing tag pairs with the latest open tag of its kind, so spans of different kinds may overlap.
fn demote_unpaired_tags(tokens: &mut [Token]) {
    let mut unclosed = HashMap::<SpanKind, Vec<usize>>::new();
    for index in 0..tokens.len() {
        match tokens[index] {
            Token::Tag(_, Tag::Open(style)) => unclosed.entry(style.kind()).or_default().push(index),
            Token::Tag(_, Tag::Faulty(Some(kind), _)) => unclosed.entry(kind).or_default().push(index),
            Token::Tag(ref span, Tag::Close(kind)) => {
                let opening = unclosed.get_mut(&kind).and_then(Vec::pop).map(|opening| &tokens[opening]);
                tokens[index] = match opening {
                    Some(Token::Tag(_, Tag::Open(_))) => continue,
                    Some(_) => Token::Piece(Piece::Words(span.clone())),
                    None => Token::Piece(Piece::StrayTag(span.clone(), TagFault::NeverOpened)),
                };
            }
            _ => {}
        }
    }

    for index in unclosed.into_values().flatten() {
        if let Token::Tag(span, Tag::Open(_)) = &tokens[index] {
            tokens[index] = Token::Piece(Piece::StrayTag(span.clone(), TagFault::NeverClosed));
        }
    }
}

/// The spans that a place in a text is inside of.
#[derive(Default)]
struct OpenSpans {
    italic_depth: usize,
    bold_depth: usize,
    colours: Vec<Colour>,
    /// Each is the product of its own tag's speed and those around it.
    speeds: Vec<f64>,
}

impl OpenSpans {
    /// Gives the style inside the span.
    fn open(&mut self, style: SpanStyle) -> Style {
        match style {
            SpanStyle::Italic => self.italic_depth += 1,
            SpanStyle::Bold => self.bold_depth += 1,
            SpanStyle::Colour(colour) => self.colours.push(colour),
            SpanStyle::Speed(speed) => {
                let product = self.style().speed * speed;
                self.speeds.push(product.clamp(*ranges::SPEED_TAG.start(), *ranges::SPEED_TAG.end()));
            }
        }
        self.style()
    }

    /// Gives the style after the span.
    fn close(&mut self, kind: SpanKind) -> Style {
        match kind {
            SpanKind::Italic => self.italic_depth -= 1,
            SpanKind::Bold => self.bold_depth -= 1,
            SpanKind::Colour => _ = self.colours.pop(),
            SpanKind::Speed => _ = self.speeds.pop(),
        }
        self.style()
    }

    fn style(&self) -> Style {
        Style {
            is_italic: self.italic_depth > 0,
            is_bold: self.bold_depth > 0,
            colour: self.colours.last().copied(),
            speed: self.speeds.last().copied().unwrap_or(1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Millis, Typing, Value, Variables};

    /// For each letter: `i`, `b`, `B` for both, or `.`.
    fn slants_and_weights(written: &str) -> String {
        let text = parse(written).unfilled().styled;
        let sign = |style: Style| match (style.is_italic, style.is_bold) {
            (true, true) => 'B',
            (true, false) => 'i',
            (false, true) => 'b',
            (false, false) => '.',
        };
        text.plain().char_indices().map(|(at, _)| sign(text.style_at(at))).collect()
    }

    #[test]
    fn spans_nest_and_overlap_in_any_case() {
        assert_eq!(slants_and_weights("а<i>б<b>в</b>г</i>д"), ".iBi.");
        assert_eq!(slants_and_weights("<i>а<b>б</i>в</b>"), "iBb");
        assert_eq!(slants_and_weights("<I>а<i>б</i>в</ I >г"), "iii.");
    }

    #[test]
    fn an_inner_colour_gives_way_to_the_outer_again() {
        let text = parse("<color=#f00>a<color = \"#00ff00\">b</color>c</color>d").unfilled().styled;
        let red = Some(Colour::hex(0xff0000ff));
        assert_eq!([0, 1, 2, 3].map(|at| text.style_at(at).colour), [red, Some(Colour::hex(0x00ff00ff)), red, None]);
    }

    #[test]
    fn what_is_no_markup_is_words() {
        let texts = ["<sighs> 2 < 3", "<i>a", "a</b>", "<color=red>a</color>", "<pause=-1>", "<speed=0>a</speed>"];
        for written in texts.into_iter().chain(["<pause>", "a\\b \\\\ \\} \\", "{", "{}", "{a {b", "<>", ""]) {
            assert_eq!(parse(written).plain(), written);
        }
        assert_eq!(parse("<<i>a</i>> {<b>b</b>}").plain(), "<a> {b}");
    }

    #[test]
    fn a_value_and_an_escaped_sign_are_never_markup() {
        let mut variables = Variables::default();
        variables.set("a", Value::Text("</i>{a}\\".into()));
        let filled = parse("<i>{a}</i> \\{a} \\<b>{b}").fill(&variables, 100).ok().unwrap();
        assert_eq!(filled.plain(), "</i>{a}\\ {a} <b>{b}");
        assert_eq!(filled.with_tags(), "<i></i>{a}\\</i> \\{a} \\<b>{b}");
        assert!(filled.styled.style_at(7).is_italic && !filled.styled.style_at(8).is_italic);
    }

    #[test]
    fn speeds_multiply_and_pauses_wait_and_a_mark_takes_no_time() {
        let text = parse("a<pause=500>q\u{301}<speed=0,5>c<speed=4>d</speed></speed><pause=7>").unfilled().styled;
        let typing = Typing::new(&text, 10.0);
        assert_eq!([1, 4, 5, 6].map(|byte| typing.time_to_reach(byte).0), [100.0, 700.0, 900.0, 950.0]);
        assert_eq!(typing.length, Millis(957.0));
        assert_eq!(typing.first_hidden_byte(Millis(700.0)), Some(4));
    }

    #[test]
    fn any_jumble_of_signs_keeps_its_letters_in_order() {
        let signs: Vec<_> =
            "<i> </i> <b> </b> <color=#123> <color=> </color> <speed=2> </speed> <pause=1> < > { } \\ я ю"
                .split(' ')
                .collect();
        let letters = |text: &str| text.chars().filter(|letter| !letter.is_ascii()).collect::<String>();

        let mut random = fastrand::Rng::with_seed(15);
        for _ in 0..5000 {
            let written: String = (0..random.usize(..14)).map(|_| signs[random.usize(..signs.len())]).collect();
            let filled = parse(&written).unfilled();
            assert_eq!(filled.with_tags(), written);
            assert_eq!(letters(filled.plain()), letters(&written));
        }
    }
}
