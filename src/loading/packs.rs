//! Opening the packs among the paths that the user named.

use crate::source::Problem;
use crate::source::files::{self, Archive, PackStack};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Paths of files and folders, in which one folder stands for all the packs.
pub(super) struct OpenedPaths {
    pub paths: Vec<PathBuf>,
    /// They stay open while this lives, and afterwards for as long as a document that was read from them does.
    _stacks: Vec<Arc<PackStack>>,
}

impl OpenedPaths {
    /// `asset_root` may be a pack too.
    pub fn of(named: &[PathBuf], asset_root: Option<&Path>) -> Result<Self, Problem> {
        let packs: Vec<_> = named.iter().filter(|path| files::is_pack(path)).collect();
        let archives = packs.iter().map(|pack| Archive::open(pack)).collect::<Result<Vec<_>, _>>()?;
        let stack = packs.first().map(|first| PackStack::new(first, &archives));

        let opened = |path: &PathBuf| match &stack {
            Some(stack) if packs.contains(&path) => stack.root().into(),
            _ => path.clone(),
        };
        let paths = named.iter().map(opened).collect();

        let mut stacks = Vec::from_iter(stack);
        if let Some(root) = asset_root.filter(|root| files::is_pack(root) && !files::is_packed(root)) {
            stacks.push(PackStack::new(root, &[Archive::open(root)?]));
        }
        Ok(Self { paths, _stacks: stacks })
    }
}
