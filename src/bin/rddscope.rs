fn main() -> std::process::ExitCode {
    rddscope::run_command_line()
}
