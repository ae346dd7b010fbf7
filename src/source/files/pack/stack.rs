//! Packs laid over one another, and the paths that lead into them.

use super::Archive;
use super::member::Member;
use crate::source::names::caseless;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// The stacks that paths can lead into. Each is here for as long as something holds it.
static STACKS: Mutex<Vec<Weak<PackStack>>> = Mutex::new(Vec::new());

/// A folder made of packs, in which each pack's files take the place of those of the packs before it.
pub(crate) struct PackStack {
    /// The path that the folder goes by: that of its first pack, unless another stack has that one.
    root: PathBuf,
    contents: Mutex<StackContents>,
}

#[derive(Default)]
struct StackContents {
    archives: Vec<Arc<Archive>>,
    /// The folder that a file manager put round the first pack's files.
    top_folder: Option<String>,
    members: BTreeMap<String, Member>,
    /// The members' names by their caseless spelling, since a patch that is made on Windows may spell one otherwise.
    spellings: HashMap<String, String>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PackStack {
    /// The stack goes by `name`, which is usually the first archive's path.
    pub fn new(name: &Path, archives: &[Arc<Archive>]) -> Arc<Self> {
        let mut stacks = locked(&STACKS);
        stacks.retain(|stack| stack.strong_count() > 0);

        let name = without_dot(name);
        let is_taken = |root: &Path| stacks.iter().filter_map(Weak::upgrade).any(|stack| stack.root == root);
        let mut root = name.to_path_buf();
        for number in 2.. {
            if !is_taken(&root) {
                break;
            }
            root = format!("{}#{number}", name.display()).into();
        }

        let stack = Arc::new(Self { root, contents: Mutex::default() });
        stack.set_archives(archives);
        stacks.push(Arc::downgrade(&stack));
        stack
    }

    /// The stack that a path leads into.
    pub fn of(path: &Path) -> Option<Arc<Self>> {
        let path = without_dot(path);
        locked(&STACKS).iter().filter_map(Weak::upgrade).find(|stack| path.starts_with(&stack.root))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What stands for the folder that was packed.
    pub fn home(&self) -> PathBuf {
        self.root.iter().chain(locked(&self.contents).top_folder.as_ref().map(AsRef::as_ref)).collect()
    }

    pub fn archives(&self) -> Vec<Arc<Archive>> {
        locked(&self.contents).archives.clone()
    }

    pub fn set_archives(&self, archives: &[Arc<Archive>]) {
        let mut contents = StackContents::default();
        for archive in archives {
            contents.add(archive);
        }
        *locked(&self.contents) = contents;
    }

    /// Lays a pack over the others. Gives the paths of its files, unless one has taken another's place.
    pub fn add(&self, archive: &Arc<Archive>) -> Option<BTreeSet<PathBuf>> {
        let mut contents = locked(&self.contents);
        let count_before = contents.members.len();
        let names = contents.add(archive);

        let are_all_new = contents.members.len() == count_before + names.len();
        are_all_new.then(|| names.iter().map(|name| self.root.join(name)).collect())
    }
}

impl StackContents {
    /// Gives the names that the archive's files have in the stack.
    fn add(&mut self, archive: &Arc<Archive>) -> Vec<String> {
        let wrapping = archive.top_folder().filter(|top| self.is_only_wrapping(top, archive));
        if self.archives.is_empty() {
            // It stays in the names, since the content's own paths may begin with it.
            self.top_folder = wrapping.map(String::from);
        }

        let mut names = Vec::new();
        for (name, member) in &archive.members {
            let name = self.within_home(wrapping.map_or(name, |top| &name[top.len() + 1..]));
            let earlier_spelling = self.spellings.get(&caseless(&name)).filter(|_| !self.members.contains_key(&name));
            let name = earlier_spelling.cloned().unwrap_or(name);
            self.members.insert(name.clone(), member.clone());
            names.push(name);
        }

        self.spellings.extend(names.iter().map(|name| (caseless(name), name.clone())));
        self.archives.push(archive.clone());
        names
    }

    /// Whether the folder that has all of a zip's files stands for the whole game, and not for one folder of it.
    fn is_only_wrapping(&self, top: &str, archive: &Archive) -> bool {
        let is_folder_of_game = top == "lang" || self.members_under(&self.within_home(top)).next().is_some();
        self.top_folder.as_deref() == Some(top) || !(archive.was_made_by_pack || is_folder_of_game)
    }

    fn within_home(&self, name: &str) -> String {
        self.top_folder.as_ref().map_or(name.into(), |top| format!("{top}/{name}"))
    }

    /// The names of the files at any depth in a folder, from there on.
    fn members_under(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.members.range(prefix.clone()..).map_while(move |(name, _)| name.strip_prefix(&prefix))
    }
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}

/// A path that leads into a stack.
pub(in crate::source::files) struct PackedPath {
    stack: Arc<PackStack>,
    /// There is none for a path that would lead out again: it leads nowhere.
    name: Option<String>,
}

impl PackedPath {
    pub fn of(path: &Path) -> Option<Self> {
        let stack = PackStack::of(path)?;
        let name = name_of(without_dot(path).strip_prefix(&stack.root).ok()?);
        Some(Self { stack, name })
    }

    pub fn member(&self) -> Option<Member> {
        locked(&self.stack.contents).members.get(self.name.as_ref()?).cloned()
    }

    pub fn is_folder(&self) -> bool {
        let has_files = |name: &str| locked(&self.stack.contents).members_under(name).next().is_some();
        self.name.as_deref().is_some_and(|name| name.is_empty() || has_files(name))
    }

    /// The paths of the files at any depth in this folder, from there on.
    pub fn files_under(&self) -> Vec<String> {
        let Some(name) = &self.name else { return Vec::new() };
        locked(&self.stack.contents).members_under(name).map(String::from).collect()
    }

    /// One spelling for all the ways to name it.
    pub fn identity(&self) -> PathBuf {
        self.stack.root.join(self.name.as_deref().unwrap_or(".."))
    }
}

fn name_of(within: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for component in within.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_str()?),
            Component::ParentDir => drop(parts.pop()?),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}
