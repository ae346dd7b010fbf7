//! The flags that several commands share.

use super::flag_values::{self, GivenSetting, StartingValue};
use super::save_file::SaveFile;
use crate::compose::Look;
use crate::format::{GameOptions, LoadOptions};
use crate::model::{Millis, Settings, Size, Variables};
use crate::playback::AutoInput;
use crate::session::Span;
use crate::source::languages::Language;
use crate::source::{Code, Problem, files};
use crate::{media, text};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Loading")]
pub(super) struct LoadFlags {
    /// Where asset paths start [default: the file's folder, its three parents, then the working directory]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The Lua file [default: the file's "script", else its own name with .lua]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Mend a broken arc with the fewest events, rather than refuse it
    #[arg(long)]
    complete: bool,
    /// The language of lang/NAME.po and lang/NAME/, such as en or pt-BR [default: the script's own]
    #[arg(long, value_name = "NAME")]
    lang: Option<String>,
}

impl LoadFlags {
    pub fn options(&self) -> LoadOptions {
        LoadOptions {
            root: self.root.clone(),
            script: self.script.clone(),
            mends_arcs: self.complete,
            language: self.lang.as_deref().and_then(Language::named),
            ..LoadOptions::default()
        }
    }

    pub fn options_for(&self, start: &StartFlags) -> LoadOptions {
        let options = self.options();
        let language = start.options_over(options.language.clone()).language;
        LoadOptions { seed: start.seed(DefaultSeed::Zero), language, ..options }
    }
}

/// The seed to take where `--seed` gives none.
#[derive(Clone, Copy)]
pub(super) enum DefaultSeed {
    /// Without a window, so that a command gives the same result each time.
    Zero,
    /// In a window, so that each playing is new.
    Random,
}

pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(0)
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Starting")]
pub(super) struct StartFlags {
    /// The dice [default: 0 without a window, fresh each time with one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flag_values::seed)]
    seed: Option<u64>,
    /// A variable's starting value; VALUE is JSON where it parses, else text. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = flag_values::starting_value)]
    set: Vec<StartingValue>,
    /// Write progress here at each choice and episode, and resume from it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// One of a game's options, such as musicVolume=0.5. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = flag_values::setting)]
    setting: Vec<GivenSetting>,
}

impl StartFlags {
    pub fn seed(&self, default: DefaultSeed) -> u64 {
        self.fixed_seed(default).unwrap_or_else(random_seed)
    }

    /// There is none where each playing is to have a seed of its own.
    pub fn fixed_seed(&self, default: DefaultSeed) -> Option<u64> {
        self.seed.or(matches!(default, DefaultSeed::Zero).then_some(0))
    }

    pub fn variables(&self) -> Variables {
        let mut variables = Variables::default();
        for StartingValue { name, value } in &self.set {
            variables.set(name, value.clone());
        }
        variables
    }

    pub fn settings(&self) -> Settings {
        self.options_over(None).settings
    }

    /// `language` is the one to take unless a setting names another.
    fn options_over(&self, language: Option<Language>) -> GameOptions {
        let mut options = GameOptions { language, ..GameOptions::default() };
        for GivenSetting { name, value } in &self.setting {
            // It was tried as the flag was read.
            let _ = options.change(name, value);
        }
        options
    }

    pub fn save_file(&self) -> SaveFile {
        SaveFile::new(self.save.clone())
    }
}

/// What to run, and how much of it.
#[derive(clap::Args, Clone)]
pub(super) struct ContentFlags {
    /// Files of any format, folders or packs, loaded into one library [default: the built-in demo]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What to run [default: the first thing in the first file]
    #[arg(long)]
    pub id: Option<String>,
    /// Begin a story with this episode
    #[arg(long, value_name = "ID")]
    pub episode: Option<String>,
    /// Show from this time on; what is earlier runs unseen
    #[arg(long, value_name = "MS", value_parser = flag_values::time, default_value = "0")]
    from: Millis,
    /// Stop just before this time
    #[arg(long, value_name = "MS", value_parser = flag_values::time)]
    to: Option<Millis>,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    pub start: StartFlags,
}

impl ContentFlags {
    pub fn files(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec![files::DEMO.into()] } else { self.files.clone() }
    }

    pub fn load_options(&self) -> LoadOptions {
        self.load.options_for(&self.start)
    }

    pub fn span(&self) -> Result<Span, Problem> {
        match self.to {
            Some(to) if to < self.from => Err(Problem::error(Code::Usage, "--to is before --from").cure("swap them")),
            to => Ok(Span { from: self.from, to }),
        }
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Picture")]
pub(super) struct PictureFlags {
    /// In physical pixels
    #[arg(long, value_name = "WxH", value_parser = flag_values::size, default_value = "1280x720")]
    pub size: [u32; 2],
    /// Keep this shape, with black bars, rather than crop
    #[arg(long, value_name = "W:H", value_parser = flag_values::aspect)]
    aspect: Option<Size>,
    /// Takes the place of the game's picture under the opening and closing fades [default: black]
    #[arg(long, value_name = "IMAGE")]
    world: Option<PathBuf>,
    /// A font to try before the built-in one. Repeatable
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Pictures only
    #[arg(long)]
    no_subtitles: bool,
}

impl PictureFlags {
    /// The world's picture and the fonts.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.world.iter().chain(&self.font).cloned()
    }

    /// Fails if the world's picture or a font cannot be read.
    pub fn look(&self, settings: Settings) -> Result<Look, Problem> {
        if let Some(world) = &self.world {
            media::measure_picture(world)?;
        }
        for font in &self.font {
            text::verify_font(font)?;
        }

        Ok(Look {
            aspect: self.aspect,
            room_below: 0.0,
            world: self.world.clone().map(Arc::from),
            clear_world: false,
            fonts: self.font.iter().cloned().map(Arc::from).collect(),
            no_subtitles: self.no_subtitles,
            settings,
        })
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Input, where nobody is there to give it")]
pub(super) struct AutoInputFlags {
    /// How long each waiting line or choice waits
    #[arg(long, value_name = "MS", value_parser = flag_values::time, default_value = "1000")]
    confirm_after: Millis,
    /// The options to pick, from 0 among those shown; the first once the list is used up
    #[arg(long, value_name = "1,0,2", value_delimiter = ',')]
    choose: Vec<usize>,
    /// Complete the skip gesture at this time
    #[arg(long, value_name = "MS", value_parser = flag_values::time)]
    skip_at: Option<Millis>,
}

impl AutoInputFlags {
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
pub(super) struct SoundFlags {
    /// No sound
    #[arg(long)]
    mute: bool,
    /// From 0 to 1
    #[arg(long, value_name = "LEVEL", value_parser = flag_values::volume, default_value = "1")]
    volume: f64,
}

impl SoundFlags {
    pub fn volume(&self) -> f64 {
        if self.mute { 0.0 } else { self.volume }
    }
}
