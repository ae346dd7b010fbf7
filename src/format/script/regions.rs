//! The tree of regions, with included files in their places.

use super::lines::{self, Cue, Line, Word};
use crate::format::lowering::Lowering;
use crate::source::{AssetKind, Code, Finder, Place, Problem, SourceFile, files, limits};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) enum Element {
    Text {
        text: String,
        place: Place,
    },
    Cue(Cue),
    Region {
        cue: Cue,
        inside: Vec<Element>,
    },
    /// A region of the game's own, in which nothing plays.
    Foreign {
        cue: Cue,
        text: String,
    },
}

impl Element {
    pub fn region(&self, word: Word) -> Option<(&Cue, &[Element])> {
        match self {
            Self::Region { cue, inside } if cue.word == word => Some((cue, inside)),
            _ => None,
        }
    }
}

pub(super) fn read(file: &Arc<SourceFile>, lowering: &mut Lowering) -> Result<Vec<Element>, Problem> {
    let mut tree = Tree { lowering, done: Vec::new(), open: Vec::new(), including: Vec::new(), bytes: 0 };
    tree.add_file(file)?;
    tree.open.last().map_or(Ok(tree.done), |(cue, _)| Err(unclosed(cue, "the end of the file")))
}

struct Tree<'a, 'b> {
    lowering: &'a mut Lowering<'b>,
    /// What the innermost open region holds so far.
    done: Vec<Element>,
    /// Each open region's cue, and what came before it.
    open: Vec<(Cue, Vec<Element>)>,
    including: Vec<PathBuf>,
    /// Of all the files, each as often as it is included.
    bytes: u64,
}

/// The line that ends a region of the game's own.
struct Twin {
    end: usize,
    /// If not, that line is there to close a later region of the same name.
    is_own: bool,
}

/// By the line of each unknown cue that has one. Regions of one name pair up as brackets do.
fn twins(cues: &[Option<Cue>]) -> HashMap<usize, Twin> {
    let (mut twins, mut ends) = (HashMap::new(), HashMap::<String, (Vec<usize>, usize)>::new());
    for (index, cue) in cues.iter().enumerate().rev().filter_map(|(index, cue)| Some((index, cue.as_ref()?))) {
        if let Some(ended) = cue.ends() {
            let (unpaired, nearest) = ends.entry(ended).or_default();
            unpaired.push(index);
            *nearest = index;
        } else if let Some((unpaired, nearest)) =
            ends.get_mut(&lines::folded(&cue.name)).filter(|_| cue.word == Word::Unknown)
        {
            let own = unpaired.pop();
            twins.insert(index, Twin { end: own.unwrap_or(*nearest), is_own: own.is_some() });
        }
    }
    twins
}

fn unclosed(cue: &Cue, before: &str) -> Problem {
    let problem = Problem::error(Code::UnclosedRegion, format!("this `*{}` is not closed before {before}", cue.name));
    problem.at(cue.place.clone()).cure(format!("add `*END_{}`", cue.name))
}

fn too_deep(what: &str, place: &Place) -> Problem {
    Problem::error(Code::Limit, format!("{what} are nested more than 100 deep, which is the limit"))
        .at(place.clone())
        .cure("flatten them")
}

impl Tree<'_, '_> {
    fn add_file(&mut self, file: &Arc<SourceFile>) -> Result<(), Problem> {
        self.including.push(files::identity(&file.path));
        let lines = lines::read(file)?;
        let mut cues: Vec<_> = lines.iter().map(Line::cue).collect();
        let twins = twins(&cues);
        let mut next = 0;
        while let Some(line) = lines.get(next) {
            next += 1;
            let Some(cue) = cues[next - 1].take() else {
                self.done.push(Element::Text { text: lines::unescaped(&line.text), place: line.place.clone() });
                continue;
            };
            match twins.get(&(next - 1)) {
                Some(&Twin { end, is_own }) => {
                    if !is_own {
                        let before = format!("the next `*{}`, so nothing up to the end of that one plays", cue.name);
                        self.lowering.report.add(unclosed(&cue, &before).into_warning());
                    }
                    let text = lines[next..end].iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
                    self.done.push(Element::Foreign { cue, text });
                    next = end + 1;
                }
                None => self.add_cue(cue)?,
            }
        }
        self.including.pop();
        Ok(())
    }

    fn add_cue(&mut self, cue: Cue) -> Result<(), Problem> {
        let here = || format!("the `*{}` at {}", cue.name, cue.place);
        if let Some(ended) = cue.ends().filter(|ended| !cue.has_colon || lines::word_of(ended).is_region()) {
            let Some((opener, before)) = self.open.pop() else {
                let problem = Problem::error(Code::UnclosedRegion, format!("this `*{}` closes nothing", cue.name));
                return Err(problem.at(cue.place).cure("remove it, or add the cue that opens its region"));
            };
            if opener.word != lines::word_of(&ended) {
                return Err(unclosed(&opener, &here()));
            }
            let inside = std::mem::replace(&mut self.done, before);
            self.done.push(Element::Region { cue: opener, inside });
        } else if cue.word.is_region() {
            if let Some((opener, _)) = self.open.last().filter(|(opener, _)| {
                cue.word == Word::Cutscene || (cue.word, opener.word) == (Word::Choice, Word::Choice)
            }) {
                return Err(unclosed(opener, &here()));
            } else if self.open.len() >= limits::NESTING {
                return Err(too_deep("regions", &cue.place));
            }
            self.open.push((cue, std::mem::take(&mut self.done)));
        } else if cue.word == Word::Include {
            self.include(&cue)?;
        } else {
            self.done.push(Element::Cue(cue));
        }
        Ok(())
    }

    fn include(&mut self, cue: &Cue) -> Result<(), Problem> {
        let roots = [files::folder_of(&cue.place.file.path).into()]
            .into_iter()
            .chain(self.lowering.roots().iter().cloned())
            .collect();
        let asset = Finder::new(roots).guess(AssetKind::Text, &cue.arguments, &[], cue.place.clone());
        self.lowering.note(&asset);
        let Some(path) = &asset.file else {
            return Err(asset
                .problem
                .as_deref()
                .cloned()
                .unwrap_or_else(|| cue.wrong("needs a file", "*INCLUDE: part2.cues")));
        };
        self.lowering.report.extend(asset.problem.as_deref().cloned());
        if self.including.contains(&files::identity(path)) {
            let problem =
                Problem::error(Code::IncludeCycle, format!("`{}` includes itself, in a cycle", path.display()));
            return Err(problem.at(cue.place.clone()).cure("remove one *INCLUDE of the cycle"));
        } else if self.including.len() > limits::NESTING {
            return Err(too_deep("includes", &cue.place));
        }
        let file = SourceFile::read(path, self.lowering.report)?;
        // A file counts for at least a page, or a few small ones that include each other twice over would take hours.
        self.bytes += file.text.len().max(4096) as u64;
        if self.bytes > limits::TEXT_FILE_BYTES {
            return Err(Problem::error(
                Code::Limit,
                "with all that it includes, the script is larger than 64 MB, the limit",
            )
            .at(cue.place.clone())
            .cure("include less"));
        }
        self.add_file(&file)
    }
}
