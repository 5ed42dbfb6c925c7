//! The limit on the memory of the whole process, which holds the driver and every executor.

use std::process::exit;
use std::thread;
use std::time::Duration;

pub const MOST_MIB: u32 = 3 << 10;

/// Ends the process when it grows past the limit, before the system would do so without a word.
pub fn watch(most_mib: u32, status: u8) {
    while let Some(usage) = memory_stats::memory_stats() {
        if usage.physical_mem >> 20 >= most_mib as usize {
            eprintln!(
                "error: A run can take at most {} GiB of memory",
                f64::from(most_mib) / 1024.0
            );
            exit(status.into());
        }
        thread::sleep(Duration::from_millis(20));
    }
}
