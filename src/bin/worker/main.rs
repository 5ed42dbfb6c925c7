#[cfg(all(target_arch = "wasm32", not(target_feature = "atomics")))]
mod allocator;

fn main() {
    rddscope::start_worker();
}
