//! Rectangles of whole pixels.

/// The pixels from `left` and `top` up to just before `right` and `bottom`. It may reach past a picture's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub const EMPTY: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    pub fn whole([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, right: width.into(), bottom: height.into() }
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub fn size(self) -> [u32; 2] {
        [self.width() as u32, self.height() as u32]
    }

    pub fn pixel_count(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn overlap(self, other: Self) -> Self {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        if shared.is_empty() { Self::EMPTY } else { shared }
    }

    /// The least area around the pixels of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Where a pixel of this area is, when all of them lie row by row.
    pub fn index_of(self, x: i64, y: i64) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }
}
