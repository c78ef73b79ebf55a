use minivm_runtime::{Config, Source, Vm};

fn main() {
    let path = std::env::args().skip(1).find(|arg| arg.ends_with("php")).unwrap();
    let vm = Vm::new(Config {
        library: &minivm_stdlib::LIBRARY,
        jit: None,
        output: Box::new(std::io::stdout()),
        unbuffered: false,
        error_output: Box::new(std::io::stderr()),
        native_stack_bytes: 4 << 20,
        on_compile: None,
    })
    .unwrap();
    std::process::exit(vm.run_script(Source::read(path.as_ref()).unwrap()));
}
