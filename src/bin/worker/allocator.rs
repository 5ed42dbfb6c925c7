//! The worker's allocator. A record is a small block that lives for a moment, so freed blocks wait in
//! one list for each size, and the next record takes the first of its list.
//!
//! The allocators that there are for wasm search and merge at every call.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{copy_nonoverlapping, null_mut};

/// Sizes are rounded up to this, and every block is aligned to it.
const GRAIN: usize = 8;
const LARGEST: usize = 256;
const CHUNK: Layout = Layout::new::<[u64; 4096]>();

#[global_allocator]
static ALLOCATOR: FreeLists = FreeLists([const { Cell::new(null_mut()) }; _]);

/// For each size, the first free block. A free block holds the address of the next.
struct FreeLists([Cell<*mut u8>; LARGEST / GRAIN]);

// SAFETY: this module is built only for wasm without threads.
unsafe impl Sync for FreeLists {}

impl FreeLists {
    #[inline(always)]
    fn list_for(&self, size: usize, align: usize) -> Option<&Cell<*mut u8>> {
        self.0.get(size.wrapping_sub(1) / GRAIN).filter(|_| align <= GRAIN)
    }

    /// Cuts a new chunk into blocks. False if memory has run out.
    #[cold]
    #[inline(never)]
    fn refill(&self, layout: Layout) -> bool {
        let size = layout.size().next_multiple_of(GRAIN);
        // SAFETY: each block lies within the chunk, which nothing else uses.
        unsafe {
            let chunk = System.alloc(CHUNK);
            let blocks = if chunk.is_null() { 0 } else { CHUNK.size() / size };
            (0..blocks).rev().for_each(|index| self.dealloc(chunk.add(index * size), layout));
            blocks > 0
        }
    }
}

// SAFETY: a block is either in use or in the list for its size, and has room for an address.
unsafe impl GlobalAlloc for FreeLists {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.list_for(layout.size(), layout.align()) {
            Some(list) if list.get().is_null() && !self.refill(layout) => null_mut(),
            Some(list) => list.replace(unsafe { list.get().cast::<*mut u8>().read() }),
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.list_for(layout.size(), layout.align()) {
            Some(list) => unsafe { block.cast::<*mut u8>().write(list.replace(block)) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if self.list_for(layout.size().min(size), layout.align()).is_none() {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                copy_nonoverlapping(block, moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
