//! Subtitle files.

use crate::model::Millis;
use crate::playback::SpokenLine;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Captions {
    SubRip,
    WebVtt,
}

impl Captions {
    /// Times count from `from`, as those of a video rendered from there do.
    pub fn write(self, lines: &[SpokenLine], from: Millis) -> String {
        let mut file = String::from(if self == Self::WebVtt { "WEBVTT\n\n" } else { "" });
        let shown = lines
            .iter()
            .filter(|line| (line.until - from).whole() > (line.since - from).whole() && !line.text.trim().is_empty());
        for (number, line) in (1..).zip(shown) {
            let (start, end) = (self.time(line.since - from), self.time(line.until - from));
            file += &format!("{number}\n{start} --> {end}\n{}\n\n", self.text(&line.caption()));
        }
        file
    }

    fn time(self, time: Millis) -> String {
        let (ms, point) = (time.whole(), if self == Self::WebVtt { '.' } else { ',' });
        format!("{:02}:{:02}:{:02}{point}{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
    }

    /// A blank line would end the cue. SubRip has no way to escape anything.
    fn text(self, text: &str) -> String {
        let rows: Vec<_> = text.split(['\n', '\r']).filter(|row| !row.trim().is_empty()).collect();
        match self {
            Self::SubRip => rows.join("\n"),
            Self::WebVtt => super::markup::escaped(&rows.join("\n")),
        }
    }
}
