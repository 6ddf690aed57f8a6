//! Builds and runs C and C++ programs against the shared library that cargo built.

use super::in_repository;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder that holds both the running test and the shared library.
pub fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn output(command: &mut Command) -> String {
    let output =
        command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    let [printed, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(
        output.status.success(),
        "{command:?} failed with {}:\n{printed}{errors}",
        output.status
    );
    printed
}

/// Compiles a `.c` file as C99 or a `.cpp` file as C++17, with warnings as errors.
#[track_caller]
pub fn build(source: &Path) -> PathBuf {
    let is_c = source.extension().unwrap() == "c";
    let (compiler, standard) = if is_c { ("cc", "-std=c99") } else { ("c++", "-std=c++17") };
    let folder = library_folder();
    let parent = source.parent().unwrap().file_name().unwrap().display();
    let program =
        folder.join(format!("native-{parent}-{}.exe", source.file_name().unwrap().display()));
    output(
        Command::new(compiler)
            .args([
                standard,
                "-Wall",
                "-Wextra",
                "-pedantic",
                "-Werror",
                "-O1",
                "-g",
                "-ffp-contract=off",
            ])
            .args([Path::new("-I"), &in_repository("include"), source, Path::new("-o"), &program])
            .args([Path::new("-L"), &folder])
            .arg(format!("-Wl,-rpath,{}", folder.display()))
            .args(["-larcway", "-lm", "-pthread"]),
    );
    program
}

/// Builds a program and runs it. `ARCWAY_C_RUNNER` may name a command to run it under.
#[track_caller]
pub fn run(source: &Path) -> String {
    let runner = std::env::var("ARCWAY_C_RUNNER").unwrap_or_default();
    let program = build(source);
    let mut words = runner.split_whitespace().map(Path::new).chain([&*program]);
    // Cargo's own search path could find an older library that `cargo build` left.
    output(Command::new(words.next().unwrap()).args(words).env("LD_LIBRARY_PATH", library_folder()))
}

/// Writes a source file where tests may keep things, and returns its path.
pub fn scratch(name: &str, text: &str) -> PathBuf {
    let file = library_folder().join(name);
    std::fs::write(&file, text).unwrap();
    file
}
