//! `include/arcway.hpp`, by the program in `tests/cpp/`.

mod support;

use std::process::Command;
use support::{in_repository, native};

fn passes_with(flag: &str) {
    let folder = native::library_folder();
    let program = folder.join(format!("native-wrapper{flag}.exe"));
    native::output(
        Command::new("c++")
            .args(["-std=c++17", "-Wall", "-Wextra", "-Wshadow", "-pedantic", "-Werror", flag])
            .arg(in_repository("tests/cpp/wrapper.cpp"))
            .args(["-I".as_ref(), in_repository("include").as_os_str()])
            .args(["-L".as_ref(), folder.as_os_str(), "-o".as_ref(), program.as_os_str()])
            .arg("-larcway"),
    );
    let printed = native::output(Command::new(program).env("LD_LIBRARY_PATH", folder));
    assert!(printed.ends_with(" passed, 0 failed\n"), "{printed}");
}

#[test]
fn failures_throw_by_default() {
    passes_with("-fexceptions");
}

#[test]
fn failures_are_results_when_exceptions_are_off() {
    passes_with("-fno-exceptions");
}

#[test]
fn failures_are_results_when_asked_for() {
    passes_with("-DARCWAY_NO_EXCEPTIONS");
}

#[test]
fn the_wrapper_calls_every_function_of_the_c_header() {
    let words = |text: &'static str| text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let wrapper: Vec<_> = words(include_str!("../include/arcway.hpp")).collect();
    let missing: Vec<_> = (include_str!("../include/arcway.h").lines())
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(words)
        .filter(|word| word.starts_with("arcway_") && !wrapper.contains(word))
        .collect();
    assert!(missing.is_empty(), "include/arcway.hpp lacks {missing:?}");
}
