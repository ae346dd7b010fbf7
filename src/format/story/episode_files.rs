//! The items of a story's `episodes`: each is an episode, or the path of a file that holds one.

use crate::format::lowering::Lowering;
use crate::source::{
    Asset, AssetKind, BadValue, Code, Fields, Json, JsonValue, Place, Problem, Reader, SourceFile, files, limits,
};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The JSON of one episode.
pub(super) enum EpisodeSource<'a> {
    InPlace(&'a Json),
    File { file: Arc<SourceFile>, json: Json },
}

impl EpisodeSource<'_> {
    pub fn fields<'a>(&'a self, story: Reader<'a>) -> Option<Fields<'a>> {
        match self {
            Self::InPlace(json) => story.object("episodes", json),
            Self::File { file, json } => Reader { file, ..story }.object("episodes", json),
        }
    }

    /// An episode in place must have an id, but one in a file may go by the file's name.
    pub fn id(&self, fields: &Fields) -> String {
        match self {
            Self::InPlace(_) => fields.name("id").unwrap_or_default(),
            Self::File { file, .. } => fields.name("id").unwrap_or_else(|| file.stem()),
        }
    }
}

/// Gives nothing unless every episode can be read: without one, each use of its id or variables would be an error too.
pub(super) fn read_all<'a>(top: &Fields<'a>, lowering: &mut Lowering) -> Option<Vec<EpisodeSource<'a>>> {
    let mut reader = EpisodeReader {
        story_identity: files::identity(&lowering.file.path),
        listed: HashMap::new(),
        total_bytes: lowering.file.text.len() as u64,
        lowering,
    };

    // Each item is tried, so that all the faulty ones are reported and all the files are noted.
    let sources: Vec<_> = top.items("episodes").map(|item| reader.read_item(item, top.reader.place(item))).collect();
    if sources.is_empty() {
        top.refuse("episodes", "is empty", "add an episode with a start node");
        return None;
    }
    sources.into_iter().collect()
}

/// Finds and reads the episode files of one story.
struct EpisodeReader<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    story_identity: PathBuf,
    /// Where each file was first listed, by its identity.
    listed: HashMap<PathBuf, Place>,
    /// The size of the story, with the files read so far.
    total_bytes: u64,
}

impl EpisodeReader<'_, '_> {
    fn read_item<'a>(&mut self, item: &'a Json, place: Place) -> Option<EpisodeSource<'a>> {
        let bad_value = match &item.value {
            JsonValue::Object(_) => {
                let reader = Reader::new(self.lowering.file, self.lowering.report);
                reader.object("episodes", item)?.require("id").ignore_the_rest();
                return Some(EpisodeSource::InPlace(item));
            }
            JsonValue::Text(written) if !written.trim().is_empty() => return self.read_file(written, place),
            JsonValue::Text(_) => BadValue::new("has an item that names no file", "write a path, or remove it"),
            _ => BadValue::not("an episode or the path of its file", item, "{ ... } or \"prologue.json\""),
        };
        self.lowering.report.add(bad_value.of("episodes", place));
        None
    }

    fn read_file<'a>(&mut self, written: &str, place: Place) -> Option<EpisodeSource<'a>> {
        let report = self.lowering.report;
        let asset = self.find(written, place.clone());
        report.extend(asset.problem.as_deref().cloned());

        let path = asset.file.as_ref()?;
        report.keep(self.list_once(path, &place))?;
        // The file that went past the limit has been reported.
        if self.total_bytes > limits::TEXT_FILE_BYTES {
            return None;
        }

        let file = report.keep(SourceFile::read(path, report))?;
        report.keep(self.count_size(&file, place))?;
        let json = report.keep(parse_episode(&file))?;
        Some(EpisodeSource::File { file, json })
    }

    /// Looks beside the story, and then where the assets are.
    fn find(&mut self, written: &str, place: Place) -> Asset {
        let beside = self.lowering.beside(written, place.clone());
        if beside.file.is_none() {
            return self.lowering.asset(AssetKind::Text, written, place);
        }
        self.lowering.note(&beside);
        beside
    }

    fn list_once(&mut self, path: &Path, place: &Place) -> Result<(), Problem> {
        let identity = files::identity(path);
        if identity == self.story_identity {
            let message = format!("`{}` is the story's own file, and no episode", path.display());
            let problem = Problem::error(Code::IncludeCycle, message).at(place.clone());
            return Err(problem.cure("name the file that holds the episode, or write the episode here"));
        }
        if let Some(earlier) = self.listed.get(&identity) {
            let message = format!("`{}` is listed twice: at {earlier}, and here", path.display());
            let problem = Problem::error(Code::RepeatedId, message).at(place.clone());
            return Err(problem.cure("remove one of them; an episode link can lead to an episode again"));
        }

        self.listed.insert(identity, place.clone());
        Ok(())
    }

    fn count_size(&mut self, file: &SourceFile, place: Place) -> Result<(), Problem> {
        self.total_bytes += file.text.len() as u64;
        if self.total_bytes > limits::TEXT_FILE_BYTES {
            let message = "with its episode files, the story is larger than 64 MB, the limit";
            return Err(Problem::error(Code::Limit, message).at(place).cure("split it into several stories"));
        }
        Ok(())
    }
}

fn parse_episode(file: &Arc<SourceFile>) -> Result<Json, Problem> {
    let json = Json::parse(file)?;
    if json.has("nodes") {
        return Ok(json);
    }

    let problem = Problem::error(Code::BadValue, "this file is listed in a story's `episodes`, but holds no episode");
    Err(problem.at(file.place(json.span())).cure("an episode's file is one object, with \"nodes\" at its top"))
}
