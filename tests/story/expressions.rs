//! The language of conditions and assignments.

use crate::content::*;
use serde_json::json;

/// How each expression shows in a line, once it has been assigned to `variable`.
#[track_caller]
fn assert_shown(variable: &str, cases: &[(&str, &str)]) {
    let show = |(expression, _): &(&str, &str)| format!("*SET: {variable} = {expression}\n{{{variable}}}\n");
    let lines: String = cases.iter().map(show).collect();
    let project = cutscene(&format!("*VAR: n = 0 | *VAR: b = true | *VAR: имя = 'Аня' | *VAR: zero = 0 | {lines}"));
    assert_eq!(said(&project, "scene.cues"), cases.iter().map(|case| case.1).collect::<Vec<_>>());
}

#[test]
fn arithmetic_has_the_usual_precedence_and_whole_numbers_have_no_fraction() {
    let sums = [("1 + 2 * 3", "7"), ("(1 + 2) * 3", "9"), ("10 - 4 - 3", "3"), ("2 - -2", "4"), ("5 – 1", "4")];
    assert_shown("n", &sums);
    assert_shown("n", &[("7 / 2", "3.5"), ("8 / 2 / 2", "2"), ("7 % 4 * 2", "6"), (".5 * 2.0", "1"), ("0 * -1", "0")]);
}

#[test]
fn logic_binds_looser_than_comparison_and_stops_early() {
    assert_shown("b", &[("true || false && false", "true"), ("!true || !false", "true"), ("1 < 2 == 2 <= 2", "true")]);
    assert_shown("b", &[("1 + 1 != 2", "false"), ("2 > 2", "false"), ("2 >= 2", "true"), ("имя == 'Аня'", "true")]);
    assert_shown("b", &[("zero != 0 && 1 / zero > 1", "false"), ("zero == 0 || 1 / zero > 1", "true")]);
}

#[test]
fn texts_take_any_quotes_and_join_with_a_plus() {
    assert_shown("имя", &[("имя + \"'s\"", "Аня's"), ("“a” + ‘b’ + «c»", "abc"), (r"'it\'s'", "it's")]);
}

#[test]
fn a_wrong_expression_is_refused_at_load_with_its_cause_and_its_place() {
    let deep = format!("{}flag{}", "(".repeat(101), ")".repeat(101));
    let cases = [
        ("glod > 1", "did you mean `gold`"),
        ("trust > 1", "alice.trust"),
        ("gold == 'a'", "type mismatch"),
        ("gold", "type mismatch"),
        ("flag && 1", "type mismatch"),
        ("-flag", "type mismatch"),
        ("gold = 1", "`==`"),
        ("gold >", "ends too early"),
        ("(flag", "`)`"),
        ("имя == 'Аня", "closing quote"),
        ("gold > 1,5", "1.5"),
        (&deep, "100 deep"),
    ];
    for (expression, cause) in cases {
        let project = story(&[say("a", "if"), branch_on("if", &[expression], &["z", "z"]), end("z")]);
        assert_eq!(project.run("trace scene.json").exits_with(1).says(&[cause, "scene.json:"]).text(), "");
    }
}

#[test]
fn a_starting_value_must_be_of_its_variables_type() {
    let project = story(&[end("z")]);
    project.run("trace scene.json --set gold=lots").exits_with(1).says(&["`gold`"]);
    assert_eq!(last_variables(&project.trace("scene.json --set имя=5"))["имя"], json!("5"));
}
