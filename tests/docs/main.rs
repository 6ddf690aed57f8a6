//! The C and C++ in the docs compiles, and their links lead somewhere. `scripts/check-csharp.sh` builds the
//! C# in them, and the Rust in the README is a doc test.

#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::process::Command;
use support::{in_repository, native};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = in_repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|file| file.extension().is_some_and(|extension| extension == "md"));
    pages
        .chain([in_repository("README.md")])
        .map(|file| (file.clone(), std::fs::read_to_string(file).unwrap()))
}

#[test]
fn whole_programs_run_and_fragments_compile() {
    let (mut programs, mut fragments) = (0, 0);
    for (file, text) in pages() {
        for (index, block) in text.split("```").enumerate().skip(1).step_by(2) {
            let (language @ ("c" | "cpp"), code) = block.split_once('\n').unwrap() else {
                continue;
            };
            let name = format!("docs-{}-{index}.{language}", file.file_stem().unwrap().display());
            if code.contains("int main") {
                assert!(!native::run(&native::scratch(&name, code)).is_empty());
                programs += 1;
                continue;
            }
            let source = match code.starts_with("static ") {
                true => format!("#define DEFINES_A_FUNCTION\n#include \"host.h\"\n{code}"),
                false => {
                    format!("#include \"host.h\"\nint fragment(void) {{\n{code}return 0;\n}}\n")
                }
            };
            let source = native::scratch(&name, &source);
            let (compiler, standard) =
                if language == "c" { ("cc", "-std=c99") } else { ("c++", "-std=c++17") };
            native::output(
                Command::new(compiler)
                    .args([standard, "-fsyntax-only", "-Wall", "-Werror", "-Wno-unused"])
                    .args(code.contains("arcway::Result").then_some("-fno-exceptions"))
                    .args(
                        ["include", "tests/docs"]
                            .map(|folder| format!("-I{}", in_repository(folder).display())),
                    )
                    .arg(source),
            );
            fragments += 1;
        }
    }
    assert!(programs > 0 && fragments > 0);
}

#[test]
fn links_lead_to_files() {
    for (file, text) in pages() {
        for link in text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap()) {
            assert!(
                link.contains("://") || file.with_file_name(link).exists(),
                "{}: {link}",
                file.display()
            );
        }
    }
}

#[test]
fn the_demo_prints_the_chord_tables_errors_and_draws_the_committed_picture() {
    let picture = native::library_folder().join("demo.svg");
    let run = |example: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(["run", "--quiet", "--example", example, "--"]).arg(&picture);
        native::output(command.current_dir(in_repository("")))
    };
    assert!(run("demo").contains("64 chords     5.915698641   0.000217283"));
    support::assert_committed("docs/img/demo.svg", &std::fs::read_to_string(&picture).unwrap());
    support::assert_committed("docs/img/orientations.svg", &run("orientations"));
    support::assert_committed("docs/img/cutscene.svg", &run("cutscene"));
    support::assert_committed("docs/img/circuit.svg", &run("circuit"));
    support::assert_committed("docs/img/pit-stop.svg", &run("pit_stop"));
    support::assert_committed("docs/img/city.svg", &run("city"));
}
