//! The advice of `check` on what is playing, worked out in the background.

use super::problem_list::ProblemList;
use crate::check::{self, Viewport};
use crate::compose::Look;
use crate::loading::{self, Needs};
use crate::media::{self, Waker};
use crate::present::Presenter;
use crate::source::Problem;
use std::sync::mpsc::{self, TryRecvError};

pub(super) struct Adviser {
    advice: ProblemList,
    /// Where the advice arrives from the one thread that may be working on it.
    under_way: Option<mpsc::Receiver<Vec<Problem>>>,
    is_stale: bool,
    waker: Waker,
}

impl Adviser {
    pub fn new(waker: Waker) -> Self {
        Self { advice: ProblemList::default(), under_way: None, is_stale: true, waker }
    }

    pub fn advice(&self) -> &[Problem] {
        self.advice.all()
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Takes the advice that is ready, and starts on new advice if that is stale.
    pub fn update(&mut self, presenter: &Presenter) {
        if let Some(under_way) = &self.under_way {
            match under_way.try_recv() {
                Err(TryRecvError::Empty) => return,
                advice => self.advice.replace(advice.unwrap_or_default()),
            }
            self.under_way = None;
        }

        // The first picture should not have to share the machine with it.
        if self.is_stale && !presenter.awaits_first_picture() {
            self.start(presenter);
        }
    }

    fn start(&mut self, presenter: &Presenter) {
        let Some(session) = presenter.session() else { return };
        let library = session.setup().library.clone();
        let entry = session.entry().clone();
        // The advice is for a window without the timeline.
        let look = Look { room_below: 0.0, ..presenter.look().clone() };
        let viewport = Viewport { size: presenter.size(), look };
        let waker = self.waker.clone();

        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            media::lower_thread_priority();
            let checked = loading::preflight(&library, &entry, Needs::NOTHING);
            let mut advice = checked.map(|checked| checked.warnings).unwrap_or_default();
            advice.extend(check::advice(&library, &entry, &viewport));
            let _ = sender.send(advice);
            waker();
        });
        self.under_way = Some(receiver);
        self.is_stale = false;
    }
}
