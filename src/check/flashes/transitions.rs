//! The transitions of one point of the screen: its changes between a peak and a valley.

pub(super) const FRAMES_A_SECOND: u32 = 30;
/// Three flashes in a second are taken to be safe, and each is two transitions.
pub(super) const MOST_TRANSITIONS: u32 = 6;

/// What is watched for transitions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Luminance,
    Red,
}

/// A colour by one measure.
#[derive(Clone, Copy)]
pub(super) struct Level {
    value: f32,
    /// A change counts if this holds at either end: the colour is not too bright, or is a saturated red.
    counts: bool,
}

impl Measure {
    /// The colour is in linear light.
    pub fn level(self, [red, green, blue]: [f32; 3]) -> Level {
        match self {
            Self::Luminance => {
                let value = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
                Level { value, counts: value < 0.8 }
            }
            Self::Red => {
                let counts = red > 0.0 && red >= 0.8 * (red + green + blue);
                Level { value: 320.0 * (red - green - blue).max(0.0), counts }
            }
        }
    }

    fn is_transition(self, valley: Level, peak: Level) -> bool {
        let change = peak.value - valley.value;
        let is_large = match self {
            Self::Luminance => change >= 0.1,
            Self::Red => change > 20.0,
        };
        is_large && (valley.counts || peak.counts)
    }
}

/// From an sRGB byte to linear light.
pub(super) fn linear(byte: u8) -> f32 {
    let encoded = f32::from(byte) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Unknown,
    Rising,
    Falling,
}

/// All that need be remembered of a point, by one measure.
#[derive(Clone, Copy)]
pub(super) struct Transitions {
    /// The extremes since the last transition. Going by these, a slow ramp is one transition and a ripple none.
    valley: Level,
    peak: Level,
    /// Which way the last transition went.
    trend: Trend,
    /// A bit for each frame of the last second that had a transition. The lowest is the latest frame's.
    recent: u32,
}

impl Transitions {
    pub fn starting_at(level: Level) -> Self {
        Self { valley: level, peak: level, trend: Trend::Unknown, recent: 0 }
    }

    /// Takes the level of a frame that is `frames_on` after the last that was given.
    pub fn add(&mut self, measure: Measure, level: Level, frames_on: u32) {
        const LAST_SECOND: u32 = (1 << FRAMES_A_SECOND) - 1;

        self.recent = self.recent.unbounded_shl(frames_on) & LAST_SECOND;

        if self.trend != Trend::Rising && measure.is_transition(self.valley, level) {
            self.turn(Trend::Rising, level);
        } else if self.trend != Trend::Falling && measure.is_transition(level, self.peak) {
            self.turn(Trend::Falling, level);
        } else if level.value < self.valley.value {
            self.valley = level;
        } else if level.value > self.peak.value {
            self.peak = level;
        }
    }

    fn turn(&mut self, trend: Trend, level: Level) {
        *self = Self { valley: level, peak: level, trend, recent: self.recent | 1 };
    }

    pub fn is_flashing(&self) -> bool {
        self.recent != 0 && self.recent.count_ones() > MOST_TRANSITIONS
    }

    /// How many frames ago the first transition of the last second was, if there was any.
    pub fn first_age(&self) -> Option<u32> {
        self.recent.checked_ilog2()
    }

    /// How many frames ago the last one was.
    pub fn last_age(&self) -> u32 {
        self.recent.trailing_zeros()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a point that has these colours, one a frame, ever flashes.
    fn flashes(measure: Measure, colours: impl IntoIterator<Item = [f32; 3]>) -> bool {
        let mut levels = colours.into_iter().map(|colour| measure.level(colour));
        let mut point = Transitions::starting_at(levels.next().unwrap());
        levels.any(|level| {
            point.add(measure, level, 1);
            point.is_flashing()
        })
    }

    /// Three seconds of two colours, each for so many frames.
    fn alternating(colours: [[f32; 3]; 2], frames: usize) -> impl Iterator<Item = [f32; 3]> {
        (0..90).map(move |frame| colours[frame / frames % 2])
    }

    fn greys_flash(dark: f32, bright: f32, frames: usize) -> bool {
        flashes(Measure::Luminance, alternating([[dark; 3], [bright; 3]], frames))
    }

    #[test]
    fn three_flashes_a_second_are_safe_and_more_are_not() {
        assert!(!greys_flash(0.0, 1.0, 5));
        assert!(greys_flash(0.0, 1.0, 4));
    }

    #[test]
    fn a_change_must_be_a_tenth_and_reach_below_the_brightest() {
        assert!(greys_flash(0.2, 0.31, 2) && greys_flash(0.79, 1.0, 2));
        assert!(!greys_flash(0.2, 0.29, 2) && !greys_flash(0.81, 1.0, 2));
    }

    #[test]
    fn a_ramp_of_small_steps_is_one_transition() {
        let zigzag = (0..90_u8).map(|frame| [f32::from((frame % 8).abs_diff(4)) * 0.04; 3]);
        assert!(flashes(Measure::Luminance, zigzag));

        let stairs = (0..8_u8).map(|frame| [f32::from(frame) * 0.11; 3]);
        assert!(!flashes(Measure::Luminance, stairs));
    }

    #[test]
    fn red_counts_if_either_side_is_saturated() {
        let red_and_grey = [[0.35, 0.0, 0.0], [0.08; 3]];
        assert!(flashes(Measure::Red, alternating(red_and_grey, 2)));
        assert!(!flashes(Measure::Luminance, alternating(red_and_grey, 2)));

        let orange_and_black = [[0.3, 0.1, 0.0], [0.0; 3]];
        assert!(!flashes(Measure::Red, alternating(orange_and_black, 2)));
        assert!(!flashes(Measure::Red, alternating([[0.06, 0.0, 0.0], [0.0; 3]], 2)));
    }

    #[test]
    fn bytes_are_decoded_as_srgb() {
        assert_eq!([linear(0), linear(255)], [0.0, 1.0]);
        assert!((linear(128) - 0.2159).abs() < 1e-4);
    }
}
