fn main() -> std::process::ExitCode {
    rookery::run()
}
