//! The `botctl` binary.

fn main() -> std::process::ExitCode {
    botctl::cli::main()
}
