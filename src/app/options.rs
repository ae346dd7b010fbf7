//! The options that several commands share.

use super::terminal;
use crate::compose::Look;
use crate::export::Span;
use crate::format::LoadOptions;
use crate::media;
use crate::model::{Library, Millis, Size, Value, Variables, xy};
use crate::playback::AutoInput;
use crate::show::{self, Needs, Programme, Show};
use crate::source::{BadValue, Code, Problem, Problems, files, limits, names};
use crate::text;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Loading")]
pub(super) struct Loading {
    /// Where asset paths start [default: the file's folder, its three parents, then the working directory]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The Lua file [default: the file's "script", else its own name with .lua]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Mend a broken arc with the fewest events, rather than refuse it
    #[arg(long)]
    complete: bool,
}

impl Loading {
    pub fn options(&self) -> LoadOptions {
        LoadOptions { root: self.root.clone(), script: self.script.clone(), complete: self.complete, seed: 0 }
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Starting")]
pub(super) struct Starting {
    /// The dice [default: 0 without a window, fresh each time with one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<u64>,
    /// A variable's starting value; VALUE is JSON where it parses, else text. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, Value)>,
    /// Write progress here at each choice and episode, and resume from it
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl Starting {
    pub fn seed(&self, windowed: bool) -> u64 {
        use std::hash::BuildHasher;
        self.seed.unwrap_or_else(|| if windowed { std::hash::RandomState::new().hash_one(0) } else { 0 })
    }

    pub fn variables(&self) -> Variables {
        let mut variables = Variables::default();
        self.set.iter().for_each(|(name, value)| variables.set(name, value.clone()));
        variables
    }
}

/// What to run, and how much of it.
#[derive(clap::Args, Clone)]
pub(super) struct Content {
    /// Files of any format, loaded into one library [default: the built-in demo]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to run [default: the first thing in the first file]
    #[arg(long)]
    pub id: Option<String>,
    /// Begin a story with this episode
    #[arg(long, value_name = "ID")]
    episode: Option<String>,
    /// Show from this time on; what is earlier runs unseen
    #[arg(long, value_name = "MS", value_parser = time, default_value = "0")]
    pub from: Millis,
    /// Stop just before this time
    #[arg(long, value_name = "MS", value_parser = time)]
    pub to: Option<Millis>,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    pub starting: Starting,
}

impl Content {
    pub fn files(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec![files::DEMO.into()] } else { self.files.clone() }
    }

    pub fn load_options(&self) -> LoadOptions {
        LoadOptions { seed: self.starting.seed(false), ..self.loading.options() }
    }

    pub fn span(&self) -> Result<Span, Problem> {
        match self.to {
            Some(to) if to < self.from => Err(Problem::error(Code::Usage, "--to is before --from").cure("swap them")),
            to => Ok(Span { from: self.from, to }),
        }
    }

    pub fn programme(&self, library: Arc<Library>, seed: u64) -> Result<Programme, Problems> {
        let entry = library.find_or_first(self.id.as_deref())?.clone();
        let programme = Programme {
            episode: self.episode.clone(),
            ..Programme::new(library, entry, seed, self.starting.variables())
        };
        self.starting.save.iter().try_fold(programme, |programme, path| programme.saving_to(path))
    }

    /// Loads and starts it, and tells the warnings.
    pub fn start(&self, needs: Needs, windowed: bool) -> Result<Show, Problems> {
        let programme =
            self.programme(show::load(&self.files(), &self.load_options())?, self.starting.seed(windowed))?;
        terminal::tell_all(&show::preflight(&programme.library, &programme.entry, needs)?);
        let (show, warnings) = Show::start(programme)?;
        terminal::tell_all(&warnings);
        Ok(show)
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Picture")]
pub(super) struct Picture {
    /// In physical pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub size: [u32; 2],
    /// Keep this shape, with black bars, rather than crop
    #[arg(long, value_name = "W:H", value_parser = aspect)]
    aspect: Option<Size>,
    /// Stands in for the game's picture under the opening and closing fades [default: black]
    #[arg(long, value_name = "IMAGE")]
    world: Option<PathBuf>,
    /// A font to try before the built-in one. Repeatable
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Pictures only
    #[arg(long)]
    no_subtitles: bool,
}

impl Picture {
    pub fn look(&self) -> Result<Look, Problem> {
        self.world.as_deref().map(media::picture_size).transpose()?;
        self.font.iter().try_for_each(|font| text::verify_font(font))?;
        Ok(Look {
            aspect: self.aspect,
            world: self.world.clone().map(Arc::from),
            clear_world: false,
            fonts: self.font.iter().cloned().map(Arc::from).collect(),
            no_subtitles: self.no_subtitles,
        })
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Input, where nobody is there to give it")]
pub(super) struct Input {
    /// How long each waiting line or choice waits
    #[arg(long, value_name = "MS", value_parser = time, default_value = "1000")]
    confirm_after: Millis,
    /// The options to pick, from 0 among those shown; the first once the list is used up
    #[arg(long, value_name = "1,0,2", value_delimiter = ',')]
    choose: Vec<usize>,
    /// Complete the skip gesture at this time
    #[arg(long, value_name = "MS", value_parser = time)]
    skip_at: Option<Millis>,
}

impl Input {
    pub fn auto_input(&self) -> AutoInput {
        AutoInput {
            confirm_after: self.confirm_after,
            choices: self.choose.clone().into(),
            skip_at: self.skip_at.unwrap_or(Millis::NEVER),
        }
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Sound")]
pub(super) struct Loudness {
    /// No sound
    #[arg(long)]
    mute: bool,
    /// From 0 to 1
    #[arg(long, value_name = "LEVEL", value_parser = volume, default_value = "1")]
    volume: f64,
}

impl Loudness {
    pub fn level(&self) -> f64 {
        if self.mute { 0.0 } else { self.volume }
    }
}

fn words(bad_value: BadValue) -> String {
    bad_value.sentence_about("it")
}

pub(super) fn time(text: &str) -> Result<Millis, String> {
    BadValue::number(text).and_then(Millis::checked).map_err(words)
}

pub(super) fn rate(text: &str) -> Result<f64, String> {
    Some(BadValue::number(text).map_err(words)?)
        .filter(|rate| (0.001..=10_000.0).contains(rate))
        .ok_or("use a rate from 0.001 to 10000".into())
}

fn volume(text: &str) -> Result<f64, String> {
    Some(BadValue::number(text).map_err(words)?)
        .filter(|level| (0.0..=1.0).contains(level))
        .ok_or("use a level from 0 to 1".into())
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| text.parse().map(i64::cast_unsigned)).map_err(|_| "use a whole number".into())
}

fn size(text: &str) -> Result<[u32; 2], String> {
    // The second x is Cyrillic.
    let sides = text
        .split_once(['x', 'X', 'х', '×'])
        .and_then(|(width, height)| Some([width.trim().parse().ok()?, height.trim().parse().ok()?]));
    let sides: [u32; 2] = sides.ok_or("write it like 1280x720")?;
    if sides.iter().all(|side| (1..=limits::SCREEN_SIDE).contains(side)) {
        Ok(sides)
    } else {
        Err("a side goes from 1 to 16,384, the limit".into())
    }
}

fn aspect(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
    let shape = xy(BadValue::number(width).map_err(words)?, BadValue::number(height).map_err(words)?);
    if shape.y > 0.0 && (0.01..=100.0).contains(&(shape.x / shape.y)) {
        Ok(shape)
    } else {
        Err("write it like 16:9".into())
    }
}

fn assignment(text: &str) -> Result<(String, Value), String> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("write it like gold=5")?;
    let json = serde_json::from_str(value).ok().and_then(|json| Value::from_json(&json));
    Ok((names::composed(name.trim()), json.unwrap_or_else(|| Value::Text(names::composed(value)))))
}
