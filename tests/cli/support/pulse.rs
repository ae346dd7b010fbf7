//! A private PulseAudio server, and a recording of all that is played to it.

use super::{Audio, Running, wait_until};
use std::process::Command;
use tempfile::TempDir;

pub struct Pulse {
    recorder: Running,
    _server: Running,
    folder: TempDir,
}

impl Pulse {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("socket");
        let socket = path.display();
        let tool = |name| {
            let mut command = Command::new(name);
            command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
            command.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())));
            command.envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|name| (name, "disabled:")));
            command
        };
        let server = Running::start(
            tool("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no"])
                .arg("--load=module-null-sink sink_name=room rate=48000")
                .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={socket}")),
        );
        wait_until("PulseAudio to start", || path.exists());
        let recorder = Running::start(
            tool("parec")
                .args(["--device=room.monitor", "--format=s16le", "--rate=48000", "--channels=2", "--latency-msec=30"])
                .arg(format!("--server=unix:{socket}")),
        );
        wait_until("the recording to start", || !recorder.stdout().is_empty());
        let alsa = format!("pcm.default {{ type pulse server \"unix:{socket}\" }}");
        std::fs::write(folder.path().join("alsa.conf"), alsa).unwrap();
        Self { recorder, _server: server, folder }
    }

    /// Makes this server the command's audio device.
    pub fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("ALSA_CONFIG_PATH", self.folder.path().join("alsa.conf")).env("HOME", self.folder.path())
    }

    pub fn heard(&self) -> Audio {
        Audio::from_pcm(&self.recorder.stdout(), 48_000)
    }
}
