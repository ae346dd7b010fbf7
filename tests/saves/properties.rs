//! For any content, inputs and moment, what follows a restore is what would have followed. A failure names its seed.

use crate::any_game::{IDS, any_game, seed_count};
use crate::inputs::Input;
use crate::runs::{load, step};
use crate::support::Frame;
use cutscene::{Json, Library, Run};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::path::Path;

/// It must report its open runs as started, and nothing else.
#[track_caller]
fn restored(run: &mut Run, library: &Library, case: &str) -> Run {
    let mut restored = library.restore(&run.save().unwrap()).unwrap_or_else(|error| panic!("{case}: {error}"));
    let events = step(&mut restored, 0).0;
    assert!(events.iter().all(|event| event["event"] == "started" && event["restored"] == true), "{case}: {events:?}");

    let started: Json = events.iter().map(|event| event["id"].clone()).collect();
    assert_eq!(started, run.status()["ids"], "{case}");
    restored
}

/// Two runs get the same inputs, and one of them is saved and restored after some of those.
struct Twins {
    library: Library,
    unbroken: Run,
    broken: Run,
    case: String,
}

impl Twins {
    /// A state is restored in `later_library`, which stands for another process.
    fn start(library: &Library, later_library: Library, id: &str, seed: u64) -> Self {
        let [unbroken, broken] = [(); 2].map(|()| library.play(id, seed).unwrap());
        Self { library: later_library, unbroken, broken, case: format!("`{id}`, seed {seed}") }
    }

    /// Gives what both told.
    #[track_caller]
    fn apply(&mut self, input: Input) -> Json {
        self.case += &format!(", {input:?}");
        let told = input.apply_to(&mut self.unbroken);
        assert_eq!(input.apply_to(&mut self.broken).to_string(), told.to_string(), "{}", self.case);
        told
    }

    #[track_caller]
    fn restore_one(&mut self) {
        self.case += ", restored";
        self.broken = restored(&mut self.broken, &self.library, &self.case);
    }

    /// Gives the kinds of event that were told.
    fn play(&mut self, rng: &mut Rng, input_count: usize) -> BTreeSet<String> {
        let share_of_restores = [1.0, 0.3, 0.05][rng.usize(..3)];
        let mut kinds = BTreeSet::new();
        for _ in 0..input_count {
            let told = self.apply(Input::any(rng));
            kinds.extend(told["events"].as_array().unwrap().iter().map(|event| event["event"].to_string()));
            if rng.f64() < share_of_restores {
                self.restore_one();
            }
            if !self.unbroken.is_playing() {
                break;
            }
        }
        kinds
    }
}

#[test]
fn a_random_game_tells_the_same_however_often_it_is_restored() {
    let mut kinds = BTreeSet::new();
    for seed in 0..seed_count(10) {
        let rng = &mut Rng::with_seed(seed);
        let project = any_game(rng);
        let library = load(&project);
        for id in IDS {
            kinds.extend(Twins::start(&library, load(&project), id, seed).play(rng, 120));
        }
    }
    assert!(kinds.len() >= 13 && !kinds.contains("\"warning\""), "{kinds:?}");
}

#[test]
fn so_does_each_sample() {
    for folder in ["assets/samples", "assets/demo"] {
        let load = || Library::load([Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)]).unwrap();
        let library = load();
        let later_library = load();
        for (id, seed) in library.ids().into_iter().cycle().zip(0..seed_count(20)) {
            Twins::start(&library, later_library.clone(), id, seed).play(&mut Rng::with_seed(seed), 150);
        }
    }
}

fn picture_of(run: &mut Run) -> Frame {
    let rgba = image::RgbaImage::from_raw(320, 180, run.render(320, 180).unwrap()).unwrap();
    Frame(image::DynamicImage::from(rgba).into_rgb8())
}

#[test]
fn a_restored_game_has_the_same_picture_then_and_later() {
    let mut pictures = BTreeSet::new();
    for seed in 0..seed_count(12) {
        let rng = &mut Rng::with_seed(seed);
        let project = any_game(rng);
        let id = if seed % 2 == 0 { "main" } else { IDS[seed as usize / 2 % IDS.len()] };
        let mut twins = Twins::start(&load(&project), load(&project), id, seed);

        for moment in 0..24 {
            twins.apply(Input::any(rng));
            // Each restored run starts a GPU of its own.
            if moment % 6 == 5 {
                twins.restore_one();
            }
            println!("{}", twins.case);
            let picture = picture_of(&mut twins.unbroken);
            picture_of(&mut twins.broken).assert_like(&picture, 0);
            pictures.insert(picture.0.into_raw());
        }
    }
    assert!(pictures.len() > 60, "{}", pictures.len());
}

#[test]
fn a_state_restored_in_another_language_goes_on_as_a_change_of_language_would() {
    let episode = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/samples/episode");
    let russian = Library::load([episode]).unwrap();
    let mut english = russian.clone();
    english.set_setting("language", "en").unwrap();

    for seed in 0..seed_count(10) {
        let rng = &mut Rng::with_seed(seed);
        let mut twins = Twins::start(&russian, english.clone(), russian.ids()[0], seed);
        for _ in 0..rng.usize(1..150) {
            twins.apply(Input::any(rng));
        }

        twins.restore_one();
        twins.unbroken.set_setting("language", "en").unwrap();
        twins.play(rng, 40);
    }
}
