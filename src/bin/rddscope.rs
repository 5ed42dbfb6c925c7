/// A record is a small allocation that lives for a moment. The C library's allocator takes twice as
/// long over those.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rddscope::run_command_line()
}
