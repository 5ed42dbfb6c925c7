fn main() {
    rddscope::start_page();
}
