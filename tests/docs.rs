//! Runs the examples of README.md and docs/ through the real executable, and plays the sample episode.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A Markdown file, split into its fenced blocks and the rest.
struct Page {
    /// From the repository's root.
    path: PathBuf,
    prose: String,
    blocks: Vec<Block>,
}

struct Block {
    /// `file:line`, for messages.
    place: String,
    language: String,
    text: String,
    /// Whether only blank lines part it from the block before.
    adjoins: bool,
}

impl Page {
    fn all() -> Vec<Self> {
        let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
        let mut paths: Vec<_> = docs.map(|entry| Path::new("docs").join(entry.unwrap().file_name())).collect();
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
        paths.push("README.md".into());
        paths.sort();
        paths.into_iter().map(Self::read).collect()
    }

    fn read(path: PathBuf) -> Self {
        let source = fs::read_to_string(Path::new(ROOT).join(&path)).unwrap();
        let (mut prose, mut blocks, mut adjoins) = (String::new(), Vec::new(), false);
        let mut lines = source.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            if let Some(language) = line.trim().strip_prefix("```") {
                let body = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
                let text = body.collect::<Vec<_>>().join("\n");
                blocks.push(Block {
                    place: format!("{}:{number}", path.display()),
                    language: language.into(),
                    text,
                    adjoins,
                });
                adjoins = true;
            } else {
                adjoins &= line.trim().is_empty();
                prose.extend([line, "\n"]);
            }
        }
        Self { path, prose, blocks }
    }

    /// The arguments of each `cutscene ...` line in an `sh` block, up to a comment, a pipe or a redirection.
    fn commands(&self) -> Vec<Vec<String>> {
        let scripts = self.blocks.iter().filter(|block| block.language == "sh");
        let text: String = scripts.map(|block| block.text.replace("\\\n", " ") + "\n").collect();
        let arguments = |line: &str| {
            let words = line.split_whitespace().take_while(|word| !word.starts_with(['#', '|', '>', '<', '&']));
            words.map(|word| word.trim_matches(['"', '\'']).to_owned()).collect()
        };
        text.lines().filter_map(|line| line.trim().strip_prefix("cutscene ")).map(arguments).collect()
    }

    /// The targets of links and images.
    fn links(&self) -> impl Iterator<Item = &str> {
        self.prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        headings.map(|line| line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-")).any(|heading| {
            heading.chars().filter(|sign| sign.is_alphanumeric() || "-_".contains(*sign)).eq(anchor.chars())
        })
    }
}

impl Block {
    /// Events and editors' settings are JSON too, but not content.
    fn is_content(&self) -> bool {
        let other = self.text.trim_start().starts_with(r#"{"event""#) || self.text.contains(r#""json.schemas""#);
        self.language == "cues" || (self.language == "json" && !other)
    }
}

/// Runs the player with no display and no input, so that it can neither open a window nor wait.
fn cutscene(folder: &(impl AsRef<Path> + ?Sized), arguments: &[impl AsRef<str>]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutscene"));
    command.current_dir(folder).args(arguments.iter().map(AsRef::as_ref)).stdin(Stdio::null());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output().unwrap()
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

fn json_lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The errors in an example, other than its lack of the art and the other files that it names.
fn errors_in(content: &Block, script: Option<&Block>) -> Vec<Value> {
    let folder = TempDir::new().unwrap();
    let file = format!("example.{}", content.language);
    fs::write(folder.path().join(&file), &content.text).unwrap();
    let mut arguments = vec!["check", "--json", &file];
    if let Some(script) = script {
        fs::write(folder.path().join("example.lua"), &script.text).unwrap();
        arguments.extend(["--script", "example.lua"]);
    }
    let output = cutscene(&folder, &arguments);
    let mut errors = json_lines(&output);
    errors.retain(|finding| finding["severity"] == "error");
    assert_eq!(output.status.code(), Some(i32::from(!errors.is_empty())), "{}: {}", content.place, printed(&output));
    errors.retain(|error| error["code"] != "missing-asset" && error["code"] != "unknown-id");
    errors
}

#[test]
fn every_example_of_content_passes_check() {
    let (mut examples, mut scripts) = (Vec::new(), 0);
    for page in Page::all() {
        for (index, block) in page.blocks.iter().enumerate().filter(|(_, block)| block.is_content()) {
            let script = page.blocks.get(index + 1).filter(|next| next.adjoins && next.language == "lua");
            let errors = errors_in(block, script);
            assert!(errors.is_empty(), "{}: {errors:#?}", block.place);
            examples.push(block.place.clone());
            scripts += usize::from(script.is_some());
        }
    }
    assert!(examples.len() >= 18 && scripts >= 1, "only these examples were found: {examples:#?}");
}

#[test]
fn every_example_of_motion_plays_without_a_warning_and_moves() {
    let examples = Page::read("docs/motion.md".into()).blocks;
    assert!(examples.len() >= 5);
    for example in examples {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("example.json"), &example.text).unwrap();
        for (name, shade) in example.text.split('"').filter(|word| word.ends_with(".png")).zip(1..) {
            let picture = image::RgbImage::from_fn(480, 270, |x, y| [x as u8, y as u8, 40 * shade].into());
            picture.save(folder.path().join(name)).unwrap();
        }

        let output = cutscene(&folder, &["render", "example.json", "--size", "160x90", "--fps", "1", "-o", "-"]);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("warning"), "{}: {said}", example.place);
        let different_frames = BTreeSet::from_iter(output.stdout.chunks(160 * 90 * 4));
        assert!(different_frames.len() >= 4, "{}", example.place);
    }
}

#[test]
fn every_command_line_is_accepted() {
    let mut count = 0;
    for page in Page::all() {
        for mut arguments in page.commands() {
            // A file that is not there ends a run right after the parser, even one of the built-in demo.
            if ["play", "render", "trace", "bench"].contains(&arguments[0].as_str()) {
                arguments.push("absent.json".into());
            }
            let folder = TempDir::new().unwrap();
            let output = cutscene(&folder, &arguments);
            let accepted = matches!(output.status.code(), Some(0 | 1 | 3));
            assert!(accepted, "{}: {arguments:?}: {}", page.path.display(), printed(&output));
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} command lines were found");
}

#[test]
fn every_sample_that_a_command_line_names_exists() {
    let words = Page::all().iter().flat_map(Page::commands).flatten().collect::<Vec<_>>();
    let samples: Vec<_> = words.iter().filter(|word| word.starts_with("assets/")).collect();
    assert!(!samples.is_empty());
    for sample in samples {
        assert!(Path::new(ROOT).join(sample).exists(), "{sample}");
    }
}

#[test]
fn the_readmes_example_renders_its_picture() {
    const BLUE: [u8; 3] = [40, 90, 200];
    let readme = Page::read("README.md".into());
    let folder = TempDir::new().unwrap();
    let example = readme.blocks.iter().find(|block| block.is_content()).unwrap();
    fs::write(folder.path().join("intro.json"), &example.text).unwrap();
    image::RgbImage::from_pixel(320, 180, BLUE.into()).save(folder.path().join("lake.png")).unwrap();

    let is_the_render = |words: &Vec<String>| words[0] == "render" && words.contains(&"intro.json".into());
    let render = readme.commands().into_iter().find(is_the_render).expect("the README should render intro.json");
    let output = cutscene(&folder, &render);
    assert!(output.status.success(), "{}", printed(&output));

    let frame = image::open(folder.path().join("frame.png")).unwrap().into_rgb8();
    let middle = frame.get_pixel(frame.width() / 2, frame.height() / 2).0;
    assert!(middle.iter().zip(BLUE).all(|(got, wanted)| got.abs_diff(wanted) <= 2), "{middle:?}");
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading_that_exist() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in Page::all() {
        for link in page.links().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !(Path::new(ROOT).join(&target).exists() && (anchor.is_empty() || Page::read(target).has_anchor(anchor)))
            {
                broken.push(format!("{}: {link}", page.path.display()));
            }
            count += 1;
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(count >= 40, "only {count} links were found");
}

#[test]
fn the_samples_pass_a_strict_check_together_and_the_episode_alone() {
    for folder in ["assets/samples", "assets/samples/episode"] {
        let output = cutscene(ROOT, &["check", "--strict", folder]);
        assert!(output.status.success(), "{folder}: {}", printed(&output));
    }
}

#[test]
fn the_episode_mixes_three_formats_and_reaches_either_ending_in_about_five_minutes() {
    for (answers, ending) in [("0,0,0,0", "sea"), ("1,2,1,1", "home")] {
        let output =
            cutscene(ROOT, &["trace", "assets/samples/episode", "--confirm-after", "5000", "--choose", answers]);
        assert!(output.status.success(), "{}", printed(&output));
        let events = json_lines(&output);
        let fields = |name: &str, pointer: &str| -> Vec<_> {
            events
                .iter()
                .filter(|event| event["event"] == name)
                .filter_map(|event| event.pointer(pointer)?.as_str())
                .collect()
        };
        assert_eq!(BTreeSet::from_iter(fields("started", "/kind")), ["actions", "cutscene", "script"].into());
        assert_eq!(fields("signal", "/params/value").last(), Some(&ending));
        assert_eq!(fields("warning", "/message"), [""; 0]);
        let seconds = events.last().unwrap()["t"].as_f64().unwrap() / 1000.0;
        assert!((270.0..330.0).contains(&seconds), "{ending}: {seconds} s");
    }
}
