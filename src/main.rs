//! The `oddsmith` program.

fn main() -> std::process::ExitCode {
    oddsmith::Program::default().run()
}
