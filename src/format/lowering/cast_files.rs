//! Using a cast file that other files of the load may use too.

use super::state::Lowering;
use crate::format::shared_casts::{CastSource, SharedCast};
use crate::model::Cast;
use crate::source::{Finder, Report};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

impl Lowering<'_> {
    /// Makes a cast file the present entry's. It is `read` only if no earlier file has had it read.
    pub fn use_cast_file(&mut self, file: &Arc<Path>, read: impl FnOnce(&mut Lowering) -> Cast) -> Cast {
        let source = CastSource { file: file.clone(), roots: self.roots().into() };
        let shared = self.options.casts.borrow_mut().entry(source).or_insert_with(|| self.read_apart(read)).clone();

        self.report.extend(shared.problems.iter().cloned());
        for root in &shared.roots {
            self.finder.add_root(root);
        }
        self.uses.cast = Some(shared.uses.clone());
        self.cast_file.insert(shared).cast.clone()
    }

    fn read_apart(&self, read: impl FnOnce(&mut Lowering) -> Cast) -> Rc<SharedCast> {
        let report = Report::default();
        let mut apart = Lowering::new(self.file, self.options, &report);
        let finder = Finder::new(self.roots().into()).sharing(&self.options.listings);
        apart.finder = finder.for_language(self.options.language.as_ref());
        let cast = read(&mut apart);

        Rc::new(SharedCast {
            cast,
            problems: report.take(),
            roots: apart.roots().into(),
            awaited_folders: apart.awaited_folders(),
            uses: Arc::new(apart.uses),
            art: apart.known_art,
        })
    }
}
