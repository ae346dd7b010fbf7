//! Finding the assets that a file names, and noting them as the present entry's.

use super::Lowering;
use crate::source::{Asset, AssetKind, Code, Fields, Finder, Place, Problem, SourceFile, files};
use std::path::PathBuf;
use std::sync::Arc;

impl Lowering<'_> {
    /// A text file that may lie in this file's own folder.
    pub fn beside(&self, name: &str, place: Place) -> Asset {
        Finder::new(vec![files::folder_of(&self.file.path).into()]).find(AssetKind::Text, name, place)
    }

    pub fn asset(&mut self, kind: AssetKind, written: &str, place: Place) -> Asset {
        let asset = self.finder.find(kind, written, place);
        self.note(&asset);
        asset
    }

    /// The asset that a key names, if it names one.
    pub fn asset_at(&mut self, kind: AssetKind, fields: &Fields, key: &'static str) -> Option<Asset> {
        Some(self.asset(kind, &path_at(fields, key)?, fields.place_of(key)))
    }

    pub fn note(&mut self, asset: &Asset) {
        self.uses.assets.push(asset.clone());
    }

    /// Lets asset paths start beside another file too, unless the user said where they start.
    pub fn also_look_beside(&mut self, file: &SourceFile) {
        if self.options.root.is_none() {
            self.finder.add_root(files::folder_of(&file.path));
        }
    }

    pub fn roots(&self) -> &[PathBuf] {
        self.finder.roots()
    }

    /// Writers come before artists: this asset may lack its ending or one of `folders`, and may be missing.
    pub fn art(&mut self, kind: AssetKind, written: &str, folders: &[&str], place: Place) -> Asset {
        if let Some(known) = self.art.get(&(kind, written.into())) {
            return known.clone();
        }
        let mut asset = self.finder.guess(kind, written, folders, place);
        if let Some(problem) = asset.problem.as_mut().filter(|problem| problem.code == Code::MissingAsset) {
            let instead = if kind == AssetKind::Picture { "a stand-in shows" } else { "nothing is heard" };
            *problem = Arc::new(Problem {
                message: format!("{}, so {instead}", problem.message),
                ..Problem::clone(problem).into_warning()
            });
        }
        self.note(&asset);
        self.art.entry((kind, written.into())).or_insert(asset).clone()
    }

    pub fn art_of(&mut self, kind: AssetKind, fields: &Fields, key: &'static str) -> Option<Asset> {
        Some(self.art(kind, &path_at(fields, key)?, &["BG", "BGM"], fields.place_of(key)))
    }

    pub fn art_at(&mut self, fields: &Fields, key: &'static str) -> Option<Asset> {
        self.art_of(AssetKind::Picture, fields, key)
    }

    pub fn has_picture(&self, name: &str, place: &Place) -> bool {
        self.finder.guess(AssetKind::Picture, name, &[], place.clone()).file.is_some()
    }
}

/// As typed, not composed: macOS may have decomposed the file's name and the path alike.
fn path_at(fields: &Fields, key: &'static str) -> Option<String> {
    let name = fields.name(key)?;
    Some(fields.raw(key)?.text().map_or(name, String::from))
}
