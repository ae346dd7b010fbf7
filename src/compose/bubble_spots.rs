//! Choosing where a bubble sits by its speaker's head.
//!
//! A spot is chosen against all that is known to happen while the line lasts, so it holds while people walk.

use crate::model::{Point, Rect, Size, xy};
use crate::source::Sorting;

/// How far a bubble may slide along its speaker, in shares of its own size.
const SLIDES: [f64; 11] = [0.0, 0.15, -0.15, 0.3, -0.3, 0.42, -0.42, 0.75, -0.75, 1.05, -1.05];
/// A bubble may step away from its speaker so many times, by `STEP` ems each.
const MOST_STEPS: u32 = 16;
const STEP: f64 = 0.75;
/// The ems between a bubble and its speaker, which its tail crosses.
const SPEAKER_GAP: f64 = 0.8;
/// The ems between a bubble and whatever else it keeps off.
const CLEARANCE: f64 = 0.2;
/// Where no spot is free, one in so many is tried.
const SPOTS_TO_ONE_TRIED: usize = 7;

// A cost is in ems: a bubble would rather move that far.
const COST_OF_HIDING_A_BODY: f64 = 12.0;
const COST_OF_HIDING_A_FACE: f64 = 1000.0;

/// A side of a speaker's head.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Above,
    Right,
    Left,
    Below,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Above, Self::Right, Self::Left, Self::Below];

    /// The way from the head to this side.
    pub fn outwards(self) -> Point {
        match self {
            Self::Above => xy(0.0, -1.0),
            Self::Right => xy(1.0, 0.0),
            Self::Left => xy(-1.0, 0.0),
            Self::Below => xy(0.0, 1.0),
        }
    }

    /// The direction along the side that is a quarter turn clockwise from `outwards`.
    pub fn along(self) -> Point {
        let outwards = self.outwards();
        xy(-outwards.y, outwards.x)
    }

    fn cost(self) -> f64 {
        match self {
            Self::Above => 0.0,
            Self::Right | Self::Left => 6.0,
            Self::Below => 10.0,
        }
    }
}

/// A bubble's place relative to its speaker.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    side: Side,
    /// How far the bubble is from the middle of that side, in pixels.
    shift: Point,
}

impl Spot {
    pub const OVERHEAD: Self = Self { side: Side::Above, shift: xy(0.0, 0.0) };
}

/// What is round a bubble at one moment.
pub(super) struct Obstacles {
    /// The speaker's face, with the marks over it.
    pub head: Rect,
    /// Faces, marks and earlier bubbles.
    pub kept_clear: Vec<Rect>,
    pub bodies: Vec<Rect>,
}

/// A bubble that is to be placed.
#[derive(Clone, Copy)]
pub(super) struct BubbleBox {
    pub size: Size,
    /// The part of the screen that it must stay in.
    pub room: Rect,
    pub em: f64,
}

/// A spot, and what it costs.
struct PricedSpot {
    spot: Spot,
    cost: f64,
}

impl BubbleBox {
    pub fn place(self, spot: Spot, head: Rect) -> Rect {
        let reach = (head.size() + self.size) / 2.0 + SPEAKER_GAP * self.em;
        let beside = Rect::around(head.center() + spot.side.outwards() * reach, self.size);
        beside.kept_inside(self.room).moved(spot.shift).kept_inside(self.room)
    }

    /// The nearest spot that is free through all these moments, or else one that hides little.
    pub fn best_spot(self, moments: &[Obstacles]) -> Spot {
        let spots = self.spots_by_distance();
        let best = self.nearest_free(&spots, moments).or_else(|| self.least_hiding(&spots, moments));
        best.unwrap_or(Spot::OVERHEAD)
    }

    fn nearest_free(self, spots: &[PricedSpot], moments: &[Obstacles]) -> Option<Spot> {
        let last = moments.last()?;
        let steps = || moments.iter().zip(moments.iter().skip(1).chain([last]));

        let mut best: Option<PricedSpot> = None;
        for &PricedSpot { spot, cost } in spots {
            let best_cost = best.as_ref().map_or(f64::INFINITY, |best| best.cost);
            if cost >= best_cost {
                break;
            }
            if steps().any(|(from, to)| self.hidden(spot, from, to, |near| &near.kept_clear).next().is_some()) {
                continue;
            }

            let hidden_bodies: f64 = self.hidden(spot, last, last, |near| &near.bodies).sum();
            let cost = cost + COST_OF_HIDING_A_BODY * hidden_bodies;
            if cost < best_cost {
                best = Some(PricedSpot { spot, cost });
            }
        }
        best.map(|best| best.spot)
    }

    /// This is what a crowd comes to in every frame, so only some of the spots and moments are tried.
    fn least_hiding(self, spots: &[PricedSpot], moments: &[Obstacles]) -> Option<Spot> {
        let tried_moments = [moments.first()?, &moments[moments.len() / 2], moments.last()?];
        let priced = spots.iter().step_by(SPOTS_TO_ONE_TRIED).map(|&PricedSpot { spot, cost }| {
            let hidden = tried_moments.iter().flat_map(|at| self.hidden(spot, at, at, |near| &near.kept_clear));
            PricedSpot { spot, cost: cost + COST_OF_HIDING_A_FACE * hidden.sum::<f64>() }
        });
        priced.min_by(|one, other| one.cost.total_cmp(&other.cost)).map(|best| best.spot)
    }

    fn spots_by_distance(self) -> Vec<PricedSpot> {
        let mut spots = Vec::new();
        for side in Side::ALL {
            for ems in (0..=MOST_STEPS).map(|steps| f64::from(steps) * STEP) {
                for share in SLIDES {
                    let slide = side.along() * self.size * share;
                    let spot = Spot { side, shift: slide + side.outwards() * ems * self.em };
                    // Past half its size, a bubble's tail is no longer by its speaker.
                    let cost_of_slide = if share.abs() < 0.5 { 4.0 } else { 12.0 } * share.abs();
                    spots.push(PricedSpot { spot, cost: side.cost() + ems + cost_of_slide });
                }
            }
        }
        spots.order_by_number(|spot| spot.cost);
        spots
    }

    /// The share that the bubble hides of each of some things that it touches. Each counts with all that it sweeps over
    /// from one moment to the next, as seen from the bubble.
    fn hidden(
        self,
        spot: Spot,
        before: &Obstacles,
        after: &Obstacles,
        things: fn(&Obstacles) -> &[Rect],
    ) -> impl Iterator<Item = f64> {
        let shift_before = self.place(spot, before.head).min * -1.0;
        let shift_after = self.place(spot, after.head).min * -1.0;
        let bubble = Rect::at(Point::default(), self.size).grown(CLEARANCE * self.em);

        things(before).iter().zip(things(after)).filter_map(move |(from, to)| {
            let swept = from.moved(shift_before).union(to.moved(shift_after));
            let shares = swept.overlap(bubble)?.size() / swept.size();
            Some(shares.x * shares.y)
        })
    }
}
