//! Subtitle files.

use super::markup;
use crate::model::Millis;
use crate::playback::SpokenLine;

/// A format of subtitle files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CaptionFormat {
    SubRip,
    WebVtt,
}

impl CaptionFormat {
    /// Gives the text of a subtitle file. Its times count from `from`, as those of a video rendered from there do.
    pub fn file_text(self, lines: &[SpokenLine], from: Millis) -> String {
        let mut file = String::from(self.header());
        let shown = lines.iter().filter(|line| is_shown(line, from));
        for (number, line) in (1..).zip(shown) {
            let start = self.timestamp(line.since - from);
            let end = self.timestamp(line.until - from);
            let text = self.cue_text(&line.caption());
            file += &format!("{number}\n{start} --> {end}\n{text}\n\n");
        }
        file
    }

    fn header(self) -> &'static str {
        match self {
            Self::SubRip => "",
            Self::WebVtt => "WEBVTT\n\n",
        }
    }

    fn timestamp(self, time: Millis) -> String {
        let decimal_mark = match self {
            Self::SubRip => ',',
            Self::WebVtt => '.',
        };

        let total_millis = time.whole();
        let hours = total_millis / 3_600_000;
        let minutes = total_millis / 60_000 % 60;
        let seconds = total_millis / 1000 % 60;
        let millis = total_millis % 1000;
        format!("{hours:02}:{minutes:02}:{seconds:02}{decimal_mark}{millis:03}")
    }

    fn cue_text(self, caption: &str) -> String {
        let caption = markup::printable(caption);
        // A blank row would end the cue.
        let rows: Vec<_> = caption.lines().filter(|row| !row.trim().is_empty()).collect();
        let text = rows.join("\n");
        match self {
            // SubRip has no way to escape anything.
            Self::SubRip => text,
            Self::WebVtt => markup::escaped(&text),
        }
    }
}

/// Whether a line has words, and lasts at least a millisecond in a file whose times count from `from`.
fn is_shown(line: &SpokenLine, from: Millis) -> bool {
    let start = (line.since - from).whole();
    let end = (line.until - from).whole();
    end > start && !markup::printable(&line.text).trim().is_empty()
}
