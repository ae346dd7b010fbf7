//! From a file's bytes to its text.

use super::{Code, Place, Problem, Report, SourceFile, code_page, files, limits};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::path::Path;
use std::sync::Arc;

impl SourceFile {
    pub fn read(path: &Path, report: &Report) -> Result<Arc<Self>, Problem> {
        Self::decode(path, &Self::read_bytes(path)?, report)
    }

    /// The bytes of a file that is not too large to be a text.
    pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
        let cannot_read = |error| files::cannot_read(path, error);
        let (_, length) = files::open(path).map_err(cannot_read)?;
        if length > limits::TEXT_FILE_BYTES {
            let message = format!("`{}` is larger than 64 MB, the limit for a text file", path.display());
            return Err(Problem::error(Code::Limit, message)
                .at(Place::whole(path))
                .cure("split it into several files"));
        }
        files::read(path).map_err(cannot_read)
    }

    /// The report is told of a code page, since that was guessed.
    pub(super) fn decode(path: &Path, bytes: &[u8], report: &Report) -> Result<Arc<Self>, Problem> {
        let (text, encoding, is_damaged) = code_page::guess(bytes).decode(bytes);
        let file = Self::new(path, text.into_owned());
        let place_at = |at: usize| file.place(at..at);
        let name = encoding.name().replace("windows", "Windows");

        if let Some(at) = file.text.find('\0') {
            let message = "this is not text, or is UTF-16 without a byte order mark";
            return Err(Problem::error(Code::Encoding, message)
                .at(place_at(at))
                .cure("save it as plain text, in UTF-8"));
        }
        if is_damaged && let Some(at) = file.text.find(char::REPLACEMENT_CHARACTER) {
            let problem = Problem::error(Code::Encoding, format!("the file is {name}, but the bytes here are not"));
            return Err(problem.at(place_at(at)).cure("type this character again, and save the file as UTF-8"));
        }

        if ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
            // In a UTF-8 file with one stray byte, this is where that byte is.
            let (before_first_bad_byte, ..) = encoding.decode(&bytes[..Encoding::utf8_valid_up_to(bytes)]);
            let problem = Problem::warning(Code::Encoding, format!("the file is not UTF-8, and was read as {name}"));
            report.add(problem.at(place_at(before_first_bad_byte.len())).cure("save it as UTF-8"));
        }
        Ok(file)
    }
}
