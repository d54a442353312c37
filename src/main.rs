//! The `oddsmith` program.

/// The `zones` solver makes and drops thousands of vectors a turn. The system's allocator hands
/// their pages back each time, which takes a fifth of the solver's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    oddsmith::Program::default().run()
}
