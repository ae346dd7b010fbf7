//! Broken arcs: how they are explained, and what `--complete` makes of them.

use crate::large_arc::large_arc;
use crate::support::Project;

#[test]
fn a_large_arc_with_half_its_roles_open_is_mended_with_the_three_events_that_it_lacks() {
    for seed in 0..8 {
        let arc = large_arc(seed);
        let sizes = ["objects", "instances"].map(|key| arc[key].as_array().unwrap().len());
        assert_eq!((sizes, arc["events"].as_object().unwrap().len()), ([30, 50], 20));
        let project = Project::with(arc);
        let refusal = project.run("trace scene.json").exits_with(1).says(&["--complete does so"]).stderr;
        assert!(!refusal.contains("bound"), "seed {seed}: {refusal}");
        let trace = project.trace("scene.json --complete");
        let played: usize = trace.fields("beat", "instances").iter().map(|beat| beat.as_array().unwrap().len()).sum();
        assert_eq!((played, trace.all("warning").len()), (53, 0), "seed {seed}");
    }
}
