//! The bound on a search.

/// How many steps a search has left. A step is about one comparison of two facts.
pub(super) struct SearchBudget {
    steps_left: i64,
}

impl SearchBudget {
    pub const STEPS: i64 = 30_000_000;

    pub fn new() -> Self {
        Self { steps_left: Self::STEPS }
    }

    #[inline]
    pub fn spend(&mut self, steps: i64) {
        self.steps_left -= steps;
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.steps_left < 0
    }
}
