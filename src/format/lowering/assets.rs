//! Finding the assets that a file names, and noting them as the present entry's.
//!
//! Writers come before artists, so some assets are only "art": their names may be short, and their files may be
//! missing. Any other asset must be there, under the name that is written.

use super::state::Lowering;
use super::text_files;
use crate::source::{Asset, AssetKind, Code, Fields, Finder, Frames, Place, Problem, SourceFile, files, languages};
use std::path::PathBuf;
use std::sync::Arc;

/// The folders that a JSON file may leave out of the name of its art.
const ART_FOLDERS: [&str; 2] = ["BG", "BGM"];

impl Lowering<'_> {
    /// The folders where asset paths start.
    pub fn roots(&self) -> &[PathBuf] {
        self.finder.roots()
    }

    /// Lets asset paths start beside another file too, unless the user said where they start.
    pub fn also_look_beside(&mut self, file: &SourceFile) {
        if self.options.root.is_none() {
            self.finder.add_root(files::folder_of(&file.path));
        }
    }

    /// Looks for a text file in this file's own folder, and does not note it as used.
    pub fn beside(&self, name: &str, place: Place) -> Asset {
        text_files::find_beside(self.file, name, place, self.options)
    }

    /// The same, but the language's file of that path comes first.
    pub fn beside_in_language(&self, name: &str) -> Asset {
        let place = self.file.place(0..0);
        let own_folder = [files::folder_of(&self.file.path).into()];
        let language = self.options.language.as_ref();
        let mirrors = language
            .map(|language| languages::mirrors(&own_folder, &languages::AssetFolder::all(self.roots(), language)));
        let folders = [mirrors.unwrap_or_default(), own_folder.into()].concat();
        Finder::new(folders).sharing(&self.options.listings).find(AssetKind::Text, name, place)
    }

    /// Looks for a text file under the language's folders, and nowhere else.
    pub fn among_languages_files(&self, name: &str) -> Option<Asset> {
        Some(self.finder.in_language()?.find(AssetKind::Text, name, self.file.place(0..0)))
    }

    /// Notes that the present entry uses an asset.
    pub fn note(&mut self, asset: &Asset) {
        self.uses.assets.push(asset.clone());
    }

    /// Finds an asset that must be there.
    pub fn asset(&mut self, kind: AssetKind, written: &str, place: Place) -> Asset {
        let asset = self.finder.find(kind, written, place);
        self.note(&asset);
        asset
    }

    /// The asset that a key names, if it names one.
    pub fn asset_at(&mut self, kind: AssetKind, fields: &Fields, key: &'static str) -> Option<Asset> {
        let written = path_at(fields, key)?;
        Some(self.asset(kind, &written, fields.place_of(key)))
    }

    /// The picture that a key names, if it names one. It may move: a `sheet` has so many frames side by side.
    pub fn frames_at(&mut self, fields: &Fields, key: &'static str, sheet: Option<u32>) -> Option<Asset> {
        let mut asset = self.finder.find_frames(&path_at(fields, key)?, fields.place_of(key));
        if let Some(count) = sheet.filter(|_| asset.frames == Frames::OfFile) {
            asset.frames = if count > 1 { Frames::Sheet(count) } else { Frames::One };
        }
        self.note(&asset);
        Some(asset)
    }

    /// Finds art, whose name may lack its ending or one of `folders`. If it is missing, that is only a warning.
    pub fn art(&mut self, kind: AssetKind, written: &str, folders: &[&str], place: Place) -> Asset {
        let key = (kind, written.to_owned());
        if let Some(known) = self.known_art.get(&key).or_else(|| self.cast_file.as_ref()?.art.get(&key)) {
            return known.clone();
        }

        let mut asset = self.finder.guess(kind, written, folders, place);
        if let Some(problem) = &asset.problem
            && problem.code == Code::MissingAsset
        {
            asset.problem = Some(Arc::new(missing_art_warning(kind, problem)));
        }

        self.note(&asset);
        self.known_art.insert(key, asset.clone());
        asset
    }

    /// The art that a key names, if it names any.
    pub fn art_at(&mut self, kind: AssetKind, fields: &Fields, key: &'static str) -> Option<Asset> {
        let written = path_at(fields, key)?;
        Some(self.art(kind, &written, &ART_FOLDERS, fields.place_of(key)))
    }

    /// The same, but if the key is in a file of another folder, such as an episode's, art in that folder comes first.
    /// Such art is known by its path through the folder, since a save or the game must tell like names apart.
    pub fn nearest_art_at(&mut self, kind: AssetKind, fields: &Fields, key: &'static str) -> Option<Asset> {
        let Some(folder) = self.other_folder_of(fields.reader.file) else { return self.art_at(kind, fields, key) };
        let written = path_at(fields, key)?;
        let place = fields.place_of(key);

        // No path has a NUL, so this is not the name of any other art.
        let name_in_folder = (kind, format!("{folder}\0{written}"));
        if let Some(known) = self.known_art.get(&name_in_folder) {
            return Some(known.clone());
        }

        let name = written.trim();
        let in_art_folders = ART_FOLDERS.map(|art_folder| format!("{folder}/{art_folder}/{name}"));
        let mut near_paths = [format!("{folder}/{name}")].into_iter().chain(in_art_folders);
        let asset = match near_paths.find(|path| self.finder.guess(kind, path, &[], place.clone()).file.is_some()) {
            Some(path) => self.art(kind, &path, &[], place),
            None => self.art(kind, &written, &ART_FOLDERS, place),
        };
        self.known_art.insert(name_in_folder, asset.clone());
        Some(asset)
    }

    /// Another file's folder, as an asset's path would begin. None if it is this file's, or the user gave a root.
    fn other_folder_of(&self, file: &SourceFile) -> Option<String> {
        let own_folder = files::folder_of(&self.file.path);
        let folder = files::folder_of(&file.path);
        if folder == own_folder || self.options.root.is_some() {
            return None;
        }

        let from_a_root = folder.strip_prefix(own_folder).unwrap_or(folder);
        Some(from_a_root.to_string_lossy().replace('\\', "/"))
    }

    /// Whether `art` would find a file of this name. The file is not noted as used.
    pub fn has_art(&self, kind: AssetKind, name: &str, folders: &[&str], place: &Place) -> bool {
        self.finder.guess(kind, name, folders, place.clone()).file.is_some()
    }

    /// The sound that `find` gives for a signal that the player acts on too. If neither its name nor its file has a
    /// sound's ending it may be the game's own: it gives none, and only `check` tells of it.
    pub fn sound_of_signal(
        &mut self,
        name: &str,
        place: &Place,
        find: impl FnOnce(&mut Self) -> Option<Asset>,
    ) -> Option<Asset> {
        let assets_before = self.uses.assets.len();
        let sound = find(self)?;
        let file_name = sound.file.as_ref().map(|file| file.to_string_lossy());
        if AssetKind::Sound.is_named_by(file_name.as_deref().unwrap_or(name)) {
            return Some(sound);
        }

        for unused in self.uses.assets.split_off(assets_before) {
            self.known_art.remove(&(AssetKind::Sound, unused.written.to_string()));
        }
        if sound.file.is_some() {
            let cure = "for the player to play it, save it as .ogg, .opus, .wav, .mp3 or .flac".into();
            self.advise_of_mere_signal(&format!("`{name}` has the ending of no sound that is supported"), cure, place);
        } else if let Some(problem) = sound.problem {
            let message = format!("cannot find the sound `{name}`, so this only goes to the game as a signal");
            self.advise(Problem { message, ..Problem::clone(&problem) }.at(place.clone()));
        }
        None
    }
}

fn missing_art_warning(kind: AssetKind, error: &Problem) -> Problem {
    let consequence = if kind == AssetKind::Picture { "a stand-in shows" } else { "nothing is heard" };
    let message = format!("{}, so {consequence}", error.message);
    Problem { message, ..error.clone().into_warning() }
}

/// A path keeps its letters as typed, not composed: macOS may have decomposed the file's name and the path alike.
fn path_at(fields: &Fields, key: &'static str) -> Option<String> {
    let composed = fields.name(key)?;
    let as_typed = fields.raw(key)?.text();
    Some(as_typed.map_or(composed, String::from))
}
