//! Reading JSON. Comments and trailing commas are welcome.

use super::{Code, Json, JsonValue, Problem, SourceFile, limits};
use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::ops::Range;
use std::sync::Arc;

const SCANNER_OPTIONS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl Json {
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self, Problem> {
        let mut parser = JsonParser { file, scanner: Scanner::new(&file.text, &SCANNER_OPTIONS) };
        let json = parser.next_value(0)?;
        if parser.next_token()?.is_some() {
            return Err(parser.error("the JSON has ended, but the file goes on", "look for a bracket closed too early"));
        }
        Ok(json)
    }
}

struct JsonParser<'a> {
    file: &'a Arc<SourceFile>,
    scanner: Scanner<'a>,
}

impl<'a> JsonParser<'a> {
    fn next_token(&mut self) -> Result<Option<Token<'a>>, Problem> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.scanner_error(&error)),
            }
        }
    }

    fn scanner_error(&self, error: &ParseError) -> Problem {
        let cause = error.kind().to_string().to_lowercase();
        let cure = if cause.contains("escape") {
            r"write a backslash as `\\`; in a path, `/` works on every system"
        } else {
            "text goes between straight double quotes, and numbers are written like 1.5"
        };
        let place = self.file.place(error.range().start..error.range().end);
        Problem::error(Code::Json, format!("this is not JSON: {cause}")).at(place).cure(cure)
    }

    fn token_span(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    /// An error at the last token.
    fn error(&self, message: &str, cure: &str) -> Problem {
        Problem::error(Code::Json, message).at(self.file.place(self.token_span())).cure(cure)
    }

    fn next_value(&mut self, depth: usize) -> Result<Json, Problem> {
        match self.next_token()? {
            Some(first) => self.value(first, depth),
            None => Err(self.error("the file ends where a value should be", "is it saved in full?")),
        }
    }

    /// Reads the value that begins with the last token.
    fn value(&mut self, first: Token<'a>, depth: usize) -> Result<Json, Problem> {
        let start = self.scanner.token_start();
        let value = match first {
            Token::OpenBrace | Token::OpenBracket if depth >= limits::NESTING => {
                return Err(self.error("this JSON is nested more than 100 deep, which is the limit", "flatten it"));
            }
            Token::OpenBrace => {
                JsonValue::Object(self.items(Token::CloseBrace, |parser, key| parser.member(key, depth))?)
            }
            Token::OpenBracket => {
                JsonValue::List(self.items(Token::CloseBracket, |parser, item| parser.value(item, depth + 1))?)
            }
            Token::String(text) => JsonValue::Text(text.into()),
            Token::Number(digits) => JsonValue::Number(digits.parse().unwrap_or(f64::INFINITY)),
            Token::Boolean(value) => JsonValue::Bool(value),
            Token::Null => JsonValue::Null,
            _ => {
                let cure = "write a number, \"text\", true, false, [...] or {...}";
                return Err(self.error("a value is missing here", cure));
            }
        };
        Ok(Json::new(value, start..self.scanner.token_end()))
    }

    fn member(&mut self, key: Token<'a>, depth: usize) -> Result<(Json, Json), Problem> {
        let key = match key {
            Token::String(_) => self.value(key, depth)?,
            Token::Number(_) => {
                return Err(self.error("a key should stand here", "a fraction takes a point, as in 1.5, not a comma"));
            }
            _ => return Err(self.error("a key should stand here", "write it in double quotes, as in \"id\": ...")),
        };

        if self.next_token()? != Some(Token::Colon) {
            return Err(self.error("a `:` is missing before this", "write \"key\": value"));
        }
        Ok((key, self.next_value(depth + 1)?))
    }

    /// Reads what stands between the bracket that is the last token and its `close`.
    fn items<T>(
        &mut self,
        close: Token,
        read_item: impl Fn(&mut Self, Token<'a>) -> Result<T, Problem>,
    ) -> Result<Box<[T]>, Problem> {
        let opening = self.token_span();
        let mut items = Vec::new();
        let mut expects_item = true;
        while let Some(token) = self.next_token()? {
            if token == close {
                return Ok(items.into());
            }
            if expects_item {
                items.push(read_item(self, token)?);
            } else if token != Token::Comma {
                let message = format!("a `,` or `{}` is missing before this", close.as_str());
                return Err(self.error(&message, "add it; a quote inside a text is written \\\""));
            }
            expects_item = !expects_item;
        }

        let problem = Problem::error(Code::Json, "the file ends before this bracket is closed");
        Err(problem.at(self.file.place(opening)).cure(format!("add the missing `{}`", close.as_str())))
    }
}
