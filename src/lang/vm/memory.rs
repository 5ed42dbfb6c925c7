//! The limits on memory. Running out of it would end a worker without a word.

use super::{Outcome, Vm};
use crate::trace::{Diagnostic, ErrorKind};

const MAX_VALUE_BYTES: usize = 512 << 20;
const MAX_WORKER_BYTES: usize = 1536 << 20;

impl Vm {
    /// Refuses to make one value of `count` items of `size` bytes if that is beyond the limit.
    #[inline]
    pub fn require_room(&self, count: usize, size: usize) -> Outcome<()> {
        if count.saturating_mul(size) <= MAX_VALUE_BYTES {
            return self.require_memory();
        }
        Err(self.beyond("One value", MAX_VALUE_BYTES, ErrorKind::Limit))
    }

    /// Asked in every loop and for every record. The command line watches its whole process instead.
    #[inline(always)]
    pub fn require_memory(&self) -> Outcome<()> {
        if !self.is_memory_full() {
            return Ok(());
        }
        Err(self.beyond("The driver or one executor", MAX_WORKER_BYTES, ErrorKind::OutOfMemory))
    }

    #[inline(always)]
    pub(super) fn is_memory_full(&self) -> bool {
        const PAGE_BYTES: usize = 64 << 10;
        #[cfg(target_arch = "wasm32")]
        let pages = std::arch::wasm32::memory_size(0);
        #[cfg(not(target_arch = "wasm32"))]
        let pages = 0;
        pages > MAX_WORKER_BYTES / PAGE_BYTES
    }

    #[cold]
    #[inline(never)]
    fn beyond(&self, what: &str, limit: usize, kind: ErrorKind) -> super::Interrupt {
        let message = format!("{what} can take at most {} MiB of memory", limit >> 20);
        self.halt(Diagnostic::new(message, None).of_kind(kind))
    }
}
