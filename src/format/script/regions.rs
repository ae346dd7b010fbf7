//! Reading a script into a tree of regions, with included files in their places.

use super::cue::{ScriptCue, ends_as_sentence};
use super::cue_words::CueWord;
use super::element::{ScriptElement, ScriptRegion};
use super::foreign;
use super::lines::{self, ScriptLine};
use crate::format::lowering::Lowering;
use crate::source::{AssetKind, Code, Finder, Place, Problem, SourceFile, files, limits};
use std::path::PathBuf;
use std::sync::Arc;

/// A file counts for at least a page, or a few small ones that include each other twice over would take hours.
const LEAST_INCLUDED_BYTES: usize = 4096;

pub(super) fn read(file: &Arc<SourceFile>, lowering: &mut Lowering) -> Result<Vec<ScriptElement>, Problem> {
    let mut reader = RegionReader {
        lowering,
        top_level: Vec::new(),
        open_regions: Vec::new(),
        open_files: Vec::new(),
        included_bytes: 0,
    };
    reader.add_file(file)?;

    match reader.open_regions.last() {
        Some(region) => Err(region.cue.unclosed("the end of the file")),
        None => Ok(reader.top_level),
    }
}

/// Builds the tree of a script, line by line.
struct RegionReader<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    /// The elements so far that are in no region.
    top_level: Vec<ScriptElement>,
    /// The regions that have yet to end, with the innermost last.
    open_regions: Vec<ScriptRegion>,
    /// The file in hand, after those that include it.
    open_files: Vec<PathBuf>,
    /// The size of the included files, each as often as it is included.
    included_bytes: u64,
}

impl RegionReader<'_, '_> {
    fn add_file(&mut self, file: &Arc<SourceFile>) -> Result<(), Problem> {
        self.open_files.push(files::identity(&file.path));
        let lines = lines::read(file, self.lowering)?;
        self.add_lines(&lines)?;
        self.open_files.pop();
        Ok(())
    }

    fn add_lines(&mut self, lines: &[ScriptLine]) -> Result<(), Problem> {
        let mut cues: Vec<_> = lines.iter().map(ScriptCue::parse).collect();
        let foreign_ends = foreign::find_ends(&cues);

        // An export that has marks lists their comments at its end.
        if !lines.iter().any(|line| line.text.starts_with("[a]")) {
            for cue in cues.iter().flatten() {
                self.advise_of_unshown_marks(cue);
            }
        }

        let mut index = 0;
        while let Some(line) = lines.get(index) {
            match (cues[index].take(), foreign_ends.get(&index)) {
                (None, _) => self.add_text(line),
                (Some(cue), None) => self.add_cue(cue)?,
                (Some(cue), Some(end)) => {
                    if end.is_shared {
                        self.warn_of_shared_end(&cue);
                    }
                    self.add_foreign_region(cue, &lines[index + 1..end.line]);
                    index = end.line;
                }
            }
            index += 1;
        }
        Ok(())
    }

    fn advise_of_unshown_marks(&mut self, cue: &ScriptCue) {
        let is_shown = matches!(cue.word, CueWord::Choice | CueWord::Title | CueWord::Subtitle);
        if is_shown && !cue.comment_marks.is_empty() {
            let message = format!("`{}` is taken for a word processor's mark, and is not shown", cue.comment_marks);
            let advice = Problem::warning(Code::NearMiss, message).at(cue.place.clone());
            self.lowering.advise(advice.cure("remove it, or write it with a capital or in round brackets"));
        }
    }

    fn add(&mut self, element: ScriptElement) {
        match self.open_regions.last_mut() {
            Some(region) => region.inside.push(element),
            None => self.top_level.push(element),
        }
    }

    fn add_text(&mut self, line: &ScriptLine) {
        self.add(ScriptElement::Text { text: lines::unescaped(&line.text), place: line.place.clone() });
    }

    fn add_foreign_region(&mut self, cue: ScriptCue, inside: &[ScriptLine]) {
        let texts: Vec<_> = inside.iter().map(|line| line.text.as_str()).collect();
        self.add(ScriptElement::Foreign { cue, text: texts.join("\n") });
    }

    fn warn_of_shared_end(&self, cue: &ScriptCue) {
        let before = format!("the next `*{}`, so nothing up to the end of that one plays", cue.name);
        self.lowering.report.add(cue.unclosed(&before).into_warning());
    }

    fn add_cue(&mut self, cue: ScriptCue) -> Result<(), Problem> {
        // With a colon, an end of no known region is a signal, as in `*END_GAME: won`.
        if let Some(ended) = cue.ended_name().map(|name| CueWord::at_start_of(&name))
            && (ended.opens_region() || !cue.has_colon)
        {
            self.close_region(cue, ended)
        } else if cue.word.opens_region() {
            self.open_region(cue)
        } else if cue.word == CueWord::Include {
            self.include(&cue)
        } else {
            self.add(ScriptElement::Cue(cue));
            Ok(())
        }
    }

    fn open_region(&mut self, cue: ScriptCue) -> Result<(), Problem> {
        if let Some(outer) = self.open_regions.last() {
            let is_choice_in_choice = cue.word == CueWord::Choice && outer.cue.word == CueWord::Choice;
            if cue.word == CueWord::Cutscene || is_choice_in_choice {
                return Err(unclosed_before(outer, &cue));
            }
        }
        if self.open_regions.len() >= limits::NESTING {
            return Err(too_deep("regions", &cue.place));
        }

        self.open_regions.push(ScriptRegion { cue, inside: Vec::new() });
        Ok(())
    }

    fn close_region(&mut self, end: ScriptCue, ended: CueWord) -> Result<(), Problem> {
        let Some(region) = self.open_regions.pop() else {
            return Err(Problem::error(Code::UnclosedRegion, format!("this `*{}` closes nothing", end.name))
                .at(end.place)
                .cure("remove it, or add the cue that opens its region"));
        };
        if region.cue.word != ended {
            return Err(unclosed_before(&region, &end));
        }

        if ends_as_sentence(&end.arguments) {
            self.lowering.advise(end.unspoken_text("is ignored"));
        }
        self.add(ScriptElement::Region(region));
        Ok(())
    }

    fn include(&mut self, cue: &ScriptCue) -> Result<(), Problem> {
        let path = self.find_included_file(cue)?;
        if self.open_files.contains(&files::identity(&path)) {
            return Err(Problem::error(
                Code::IncludeCycle,
                format!("`{}` includes itself, in a cycle", path.display()),
            )
            .at(cue.place.clone())
            .cure("remove one *INCLUDE of the cycle"));
        }
        if self.open_files.len() > limits::NESTING {
            return Err(too_deep("includes", &cue.place));
        }

        let file = SourceFile::read(&path, self.lowering.report)?;
        self.included_bytes += file.text.len().max(LEAST_INCLUDED_BYTES) as u64;
        if self.included_bytes > limits::TEXT_FILE_BYTES {
            let message = "with all that it includes, the script is larger than 64 MB, the limit";
            return Err(Problem::error(Code::Limit, message).at(cue.place.clone()).cure("include less"));
        }

        self.add_file(&file)
    }

    /// Looks beside the file that the cue is in, and then where the assets are.
    fn find_included_file(&mut self, cue: &ScriptCue) -> Result<PathBuf, Problem> {
        let mut roots = vec![files::folder_of(&cue.place.file.path).to_path_buf()];
        roots.extend_from_slice(self.lowering.roots());
        let finder = Finder::new(roots).sharing(&self.lowering.options.listings);
        let asset = finder.guess(AssetKind::Text, &cue.arguments, &[], cue.place.clone());
        self.lowering.note(&asset);

        let problem = asset.problem.as_deref().cloned();
        let Some(path) = &asset.file else {
            return Err(problem.unwrap_or_else(|| cue.malformed("needs a file", "*INCLUDE: part2.cues")));
        };
        if let Some(problem) = problem {
            self.lowering.report.add(problem);
        }
        Ok(path.to_path_buf())
    }
}

fn unclosed_before(region: &ScriptRegion, later: &ScriptCue) -> Problem {
    region.cue.unclosed(&format!("the `*{}` at {}", later.name, later.place))
}

fn too_deep(what: &str, place: &Place) -> Problem {
    Problem::error(Code::Limit, format!("{what} are nested more than 100 deep, which is the limit"))
        .at(place.clone())
        .cure("flatten them")
}
