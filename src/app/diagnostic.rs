//! A problem as a terminal shows it, with the line of the file under the message.

use crate::source::{Excerpt, Place, Problem};
use clap::builder::styling::{AnsiColor, Reset, Style};
use codespan_reporting::diagnostic::{Diagnostic, Label, LabelStyle, Severity};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, WriteStyle};
use std::io::{self, Write};
use std::ops::Range;

/// The text has colour codes, which `terminal` takes out where they are not wanted. It has no line end at its end.
pub(super) fn render(problem: &Problem) -> String {
    let severity = if problem.is_error() { Severity::Error } else { Severity::Warning };
    let mut diagnostic = Diagnostic::new(severity).with_message(&problem.message);

    let mut quoted = QuotedLine::default();
    match &problem.place {
        Some(place) if place.file.text.is_empty() => {
            diagnostic.notes.push(format!("in {}", place.file.path.display()));
        }
        Some(place) => {
            quoted = QuotedLine::at(place);
            diagnostic.labels.push(Label::primary((), quoted.excerpt.marked.clone()));
        }
        None => {}
    }
    diagnostic.notes.extend(problem.cure.clone());

    let mut text = ColouredText(Vec::new());
    match term::emit_to_write_style(&mut text, &term::Config::default(), &quoted, &diagnostic) {
        Ok(()) => String::from_utf8_lossy(&text.0).trim_end().into(),
        Err(_) => problem.one_line(),
    }
}

/// The part of a line that is shown, posing as a whole file: the line itself may be megabytes long.
#[derive(Default)]
struct QuotedLine {
    file_name: String,
    line: usize,
    column: usize,
    excerpt: Excerpt,
}

impl QuotedLine {
    fn at(place: &Place) -> Self {
        let (line, column) = place.line_and_column();
        Self { file_name: place.file.path.display().to_string(), line, column, excerpt: place.excerpt() }
    }
}

impl<'a> Files<'a> for QuotedLine {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.file_name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.excerpt.text)
    }

    fn line_index(&self, (): (), _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_number(&self, (): (), _: usize) -> Result<usize, Error> {
        Ok(self.line)
    }

    fn column_number(&self, (): (), _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.column)
    }

    fn line_range(&self, (): (), _: usize) -> Result<Range<usize>, Error> {
        Ok(0..self.excerpt.text.len())
    }
}

/// Collects a diagnostic in the player's colours.
struct ColouredText(Vec<u8>);

impl ColouredText {
    const BOLD: Style = Style::new().bold();
    const BLUE: Style = AnsiColor::Blue.on_default();

    fn tone(severity: Severity) -> Style {
        let colour = if severity == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
        colour.on_default().bold()
    }

    fn set(&mut self, style: Style) -> io::Result<()> {
        write!(self, "{Reset}{style}")
    }
}

impl Write for ColouredText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl WriteStyle for ColouredText {
    fn set_header(&mut self, severity: Severity) -> io::Result<()> {
        self.set(Self::tone(severity))
    }

    fn set_header_message(&mut self) -> io::Result<()> {
        self.set(Self::BOLD)
    }

    fn set_line_number(&mut self) -> io::Result<()> {
        self.set(Self::BLUE)
    }

    fn set_note_bullet(&mut self) -> io::Result<()> {
        self.set(Self::BLUE)
    }

    fn set_source_border(&mut self) -> io::Result<()> {
        self.set(Self::BLUE)
    }

    fn set_label(&mut self, severity: Severity, _: LabelStyle) -> io::Result<()> {
        self.set(Self::tone(severity))
    }

    fn reset(&mut self) -> io::Result<()> {
        write!(self, "{Reset}")
    }
}
