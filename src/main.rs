fn main() -> std::process::ExitCode {
    cutscene::run_command_line()
}
