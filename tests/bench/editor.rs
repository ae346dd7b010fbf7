//! What the window of `--watch` costs early in a story, and late in it.

use crate::measure::cutscene;
use crate::support::{Screen, Window};
use std::fs;
use std::path::Path;
use std::time::Duration;

const PRESSES: u32 = 60;
/// The length of the ticks in which Linux counts a process's time.
const TICK_MS: f64 = 10.0;

/// The story never ends, so the timeline always has an hour ahead of it.
pub fn editor(folder: &Path) {
    let lines: String = (0..100).map(|index| format!("Строка номер {index}.\n")).collect();
    fs::write(folder.join("a.cues"), format!("*CUTSCENE: a\n{lines}*GOTO: a\n*END_CUTSCENE\n")).unwrap();
    let screen = Screen::new([1280, 720]);

    for hours in [0, 1, 10] {
        let arguments = format!("play a.cues --watch --mute --from {}", hours * 3_600_000 + 10_000);
        let window = screen.open(&mut cutscene(folder, &arguments));
        let [line, step] = ["Return", "Left"].map(|key| cost_of_key(&screen, &window, key));
        println!("  after {hours} h: {line:.1} ms of CPU a line, and {step:.1} ms a step back");
    }
}

fn cost_of_key(screen: &Screen, window: &Window, key: &str) -> f64 {
    let time_when_at_rest = || {
        std::thread::sleep(Duration::from_secs(2));
        let stat = fs::read_to_string(format!("/proc/{}/stat", window.process.child.id())).unwrap();
        let user_and_system = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() * TICK_MS
    };

    let before = time_when_at_rest();
    screen.xdotool(&format!("key --repeat {PRESSES} --repeat-delay 150 {key}"));
    (time_when_at_rest() - before) / f64::from(PRESSES)
}
