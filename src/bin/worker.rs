fn main() {
    rddscope::start_worker();
}
