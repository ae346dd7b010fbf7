//! The screen that advice is reckoned for.

use crate::compose::Look;

#[derive(Clone)]
pub(crate) struct Viewport {
    pub size: [u32; 2],
    pub look: Look,
}
