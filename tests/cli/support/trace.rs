//! Events, as `trace` and `play --events` print them.

use serde_json::Value;

#[derive(Debug, PartialEq)]
pub struct Trace(pub Vec<Value>);

impl Trace {
    /// Leaves out a last line that is still being written.
    pub fn parse(stdout: &[u8]) -> Self {
        let lines = stdout.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"));
        Self(lines.map(|line| serde_json::from_slice(line).expect("a JSON object on each line")).collect())
    }

    /// The events of one name.
    pub fn all(&self, event: &str) -> Vec<&Value> {
        self.0.iter().filter(|each| each["event"] == event).collect()
    }

    #[track_caller]
    pub fn only(&self, event: &str) -> &Value {
        let [only] = self.all(event)[..] else { panic!("not exactly one `{event}` in {self:#?}") };
        only
    }

    /// One field of each event of one name.
    pub fn fields(&self, event: &str, field: &str) -> Vec<Value> {
        self.all(event).into_iter().map(|each| each[field].clone()).collect()
    }

    pub fn times(&self, event: &str) -> Vec<u64> {
        self.fields(event, "t").iter().map(|time| time.as_u64().unwrap()).collect()
    }

    /// Each event as its time and name, like `1000 line`, or `1000 line skipped`.
    pub fn outline(&self) -> Vec<String> {
        let skipped = |event: &Value| if event["skipped"] == true { " skipped" } else { "" };
        self.0
            .iter()
            .map(|each| format!("{} {}{}", each["t"], each["event"].as_str().unwrap(), skipped(each)))
            .collect()
    }
}
