//! JSON in which every value knows its place. Comments and trailing commas are welcome.

use super::{Code, Problem, SourceFile, limits};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Json {
    span: Range<u32>,
    pub value: JsonValue,
}

pub(crate) enum JsonValue {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    List(Box<[Json]>),
    /// Keys, which are `Text`, with their values.
    Object(Box<[(Json, Json)]>),
}

impl Json {
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self, Problem> {
        let options = ScannerOptions {
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: true,
            allow_bare_decimal_point_numbers: true,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let mut parser = Parser { file, scanner: Scanner::new(&file.text, &options) };
        let first = parser.token()?;
        let json = parser.value(first, 0)?;
        match parser.token()? {
            None => Ok(json),
            Some(_) => {
                Err(parser.wrong("the JSON has ended, but the file goes on", "look for a bracket closed too early"))
            }
        }
    }

    pub fn span(&self) -> Range<usize> {
        self.span.start as usize..self.span.end as usize
    }

    pub fn text(&self) -> Option<&str> {
        if let JsonValue::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn members(&self) -> &[(Json, Json)] {
        if let JsonValue::Object(members) = &self.value { members } else { &[] }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, JsonValue::Null)
    }

    /// Without its places, for handing on to the game.
    pub fn to_plain(&self) -> serde_json::Value {
        match &self.value {
            JsonValue::Null => serde_json::Value::Null,
            JsonValue::Bool(value) => (*value).into(),
            JsonValue::Number(number) => Self::number(*number),
            JsonValue::Text(text) => (**text).into(),
            JsonValue::List(items) => items.iter().map(Self::to_plain).collect(),
            JsonValue::Object(members) => {
                members.iter().map(|(key, value)| (key.text().unwrap_or_default(), value.to_plain())).collect()
            }
        }
    }

    /// A whole number is written without a fraction.
    pub fn number(number: f64) -> serde_json::Value {
        if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() }
    }

    /// What kind of value this is, in a message's words.
    pub fn described(&self) -> String {
        match &self.value {
            JsonValue::Null => "null".into(),
            JsonValue::Bool(value) => value.to_string(),
            JsonValue::Number(_) => "a number".into(),
            JsonValue::Text(text) => format!("the text \"{}\"", text.chars().take(40).collect::<String>()),
            JsonValue::List(_) => "a list".into(),
            JsonValue::Object(_) => "an object".into(),
        }
    }
}

struct Parser<'a> {
    file: &'a Arc<SourceFile>,
    scanner: Scanner<'a>,
}

impl<'a> Parser<'a> {
    fn token(&mut self) -> Result<Option<Token<'a>>, Problem> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => {
                    let (words, range) = (error.kind().to_string().to_lowercase(), error.range());
                    let cure = match words.contains("escape") {
                        true => r"write a backslash as `\\`; in a path, `/` works on every system",
                        false => "text goes between straight double quotes, and numbers are written like 1.5",
                    };
                    let problem = Problem::error(Code::Json, format!("this is not JSON: {words}"));
                    return Err(problem.at(self.file.place(range.start..range.end)).cure(cure));
                }
            }
        }
    }

    fn wrong(&self, message: &str, cure: &str) -> Problem {
        let span = self.scanner.token_start()..self.scanner.token_end();
        Problem::error(Code::Json, message).at(self.file.place(span)).cure(cure)
    }

    fn value(&mut self, token: Option<Token<'a>>, depth: usize) -> Result<Json, Problem> {
        let start = self.scanner.token_start();
        let value = match token {
            Some(Token::OpenBrace | Token::OpenBracket) if depth >= limits::NESTING => {
                return Err(self.wrong("this JSON is nested more than 100 deep, which is the limit", "flatten it"));
            }
            Some(Token::OpenBrace) => {
                JsonValue::Object(self.items(Token::CloseBrace, |parser, key| parser.member(key, depth))?)
            }
            Some(Token::OpenBracket) => {
                JsonValue::List(self.items(Token::CloseBracket, |parser, item| parser.value(Some(item), depth + 1))?)
            }
            Some(Token::String(text)) => JsonValue::Text(text.into()),
            Some(Token::Number(digits)) => JsonValue::Number(digits.parse().unwrap_or(f64::INFINITY)),
            Some(Token::Boolean(value)) => JsonValue::Bool(value),
            Some(Token::Null) => JsonValue::Null,
            Some(_) => {
                return Err(
                    self.wrong("a value is missing here", "write a number, \"text\", true, false, [...] or {...}")
                );
            }
            None => return Err(self.wrong("the file ends where a value should be", "is it saved in full?")),
        };
        Ok(Json { span: start as u32..self.scanner.token_end() as u32, value })
    }

    fn member(&mut self, key: Token<'a>, depth: usize) -> Result<(Json, Json), Problem> {
        match key {
            Token::String(_) => {}
            Token::Number(_) => {
                return Err(self.wrong("a key should stand here", "a fraction takes a point, as in 1.5, not a comma"));
            }
            _ => return Err(self.wrong("a key should stand here", "write it in double quotes, as in \"id\": ...")),
        }
        let key = self.value(Some(key), depth)?;
        if self.token()? != Some(Token::Colon) {
            return Err(self.wrong("a `:` is missing before this", "write \"key\": value"));
        }
        let first = self.token()?;
        Ok((key, self.value(first, depth + 1)?))
    }

    fn items<T>(
        &mut self,
        close: Token,
        item: impl Fn(&mut Self, Token<'a>) -> Result<T, Problem>,
    ) -> Result<Box<[T]>, Problem> {
        let opening = self.scanner.token_start()..self.scanner.token_end();
        let (mut items, mut after_comma) = (Vec::new(), true);
        loop {
            match self.token()? {
                Some(token) if token == close => return Ok(items.into()),
                Some(Token::Comma) if !after_comma => after_comma = true,
                Some(token) if after_comma => {
                    items.push(item(self, token)?);
                    after_comma = false;
                }
                Some(_) => {
                    let message = format!("a `,` or `{}` is missing before this", close.as_str());
                    return Err(self.wrong(&message, "add it; a quote inside a text is written \\\""));
                }
                None => {
                    let problem = Problem::error(Code::Json, "the file ends before this bracket is closed");
                    return Err(problem
                        .at(self.file.place(opening))
                        .cure(format!("add the missing `{}`", close.as_str())));
                }
            }
        }
    }
}
