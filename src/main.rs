//! The `botctl` binary.

/// With musl's own, frames take six to ten times as long.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    botctl::cli::main()
}
