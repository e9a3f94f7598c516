fn main() -> std::process::ExitCode {
    svm_trace::cli::main()
}
