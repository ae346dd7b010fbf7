//! A private PulseAudio server, and a recording of all that is played to it.

use super::{Audio, Running, wait_until};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

pub struct Pulse {
    /// The recorder and the server, while they run.
    processes: Option<[Running; 2]>,
    folder: TempDir,
}

impl Pulse {
    pub fn new() -> Self {
        let mut pulse = Self { processes: None, folder: TempDir::new().unwrap() };
        let alsa = format!("pcm.default {{ type pulse server \"unix:{}\" }}", pulse.socket().display());
        std::fs::write(pulse.folder.path().join("alsa.conf"), alsa).unwrap();
        pulse.start();
        pulse
    }

    fn socket(&self) -> PathBuf {
        self.folder.path().join("socket")
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, self.folder.path())));
        command.envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|name| (name, "disabled:")));
        command
    }

    fn client(&self, name: &str) -> Command {
        let mut command = self.tool(name);
        command.arg(format!("--server=unix:{}", self.socket().display()));
        command
    }

    /// Starts the server, and a new recording.
    pub fn start(&mut self) {
        let socket = self.socket();
        let server = Running::start(
            self.tool("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no"])
                .arg("--load=module-null-sink sink_name=room rate=48000")
                .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display())),
        );
        wait_until("PulseAudio to start", || socket.exists());

        let format = ["--device=room.monitor", "--format=s16le", "--rate=48000", "--channels=2", "--latency-msec=30"];
        let recorder = Running::start(self.client("parec").args(format));
        wait_until("the recording to start", || !recorder.stdout().is_empty());
        self.processes = Some([recorder, server]);
    }

    pub fn stop(&mut self) {
        self.processes = None;
    }

    /// Makes this server the command's audio device.
    pub fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf")).env("HOME", self.folder.path())
    }

    pub fn heard(&self) -> Audio {
        let [recorder, _] = self.processes.as_ref().expect("a running server");
        Audio::from_pcm(&recorder.stdout(), 48_000)
    }

    /// A line for each stream that is being played to it.
    pub fn streams(&self) -> String {
        Running::start(self.client("pactl").args(["list", "short", "sink-inputs"])).finish().succeeds().text()
    }
}
