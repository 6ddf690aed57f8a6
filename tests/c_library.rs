//! The header, the shared library's symbols, and the C harness in `tests/c/`.

mod support;

use std::process::Command;
use support::{assert_committed, in_repository, native};

#[test]
fn the_committed_header_is_the_generated_one() {
    assert_committed("include/arcway.h", include_str!(concat!(env!("OUT_DIR"), "/arcway.h")));
}

#[test]
fn the_header_works_as_c99_and_as_cpp17() {
    let program =
        "#include <arcway.h>\nint main(void) { return arcway_default_path_options().closed; }\n";
    for name in ["header.c", "header.cpp"] {
        native::run(&native::scratch(name, program));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_library_exports_the_headers_functions_and_nothing_else() {
    let library = native::library_folder().join("libarcway.so");
    let symbols =
        native::output(Command::new("nm").args(["-D", "--defined-only", "-j"]).arg(library));
    let header = std::fs::read_to_string(in_repository("include/arcway.h")).unwrap();
    assert!(symbols.lines().any(|symbol| symbol == "arcway_path_position"));
    for symbol in symbols.lines() {
        assert!(
            symbol.starts_with("arcway_") && header.contains(&format!("{symbol}(")),
            "{symbol} is exported"
        );
    }
}

#[test]
fn every_program_of_the_c_harness_passes() {
    let files = in_repository("tests/c").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for source in files.filter(|file| file.extension().is_some_and(|extension| extension == "c")) {
        let printed = native::run(&source);
        assert!(printed.ends_with(" passed, 0 failed\n"), "{}: {printed}", source.display());
    }
}
