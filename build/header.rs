//! Runs cbindgen, and respells what it writes.

#[path = "sections.rs"]
mod sections;

use std::{env, fs, path::PathBuf};

/// Enums that no signature names: hosts pass them as integers, which are checked.
const ENUMS: &[&str] = &[
    "Axes",
    "Interpolation",
    "MeshShape",
    "Orientation",
    "Placement",
    "Smoothing",
    "Vectors",
    "Easing",
    "RebindPolicy",
];

/// What cbindgen writes, and what C programs use.
const RESPELLINGS: &[(&str, &str)] = &[
    ("#define Arcway", "#define ARCWAY_"),
    ("ArcwayRaw", "Arcway"),
    ("ArcwayDVec3", "ArcwayVec3"),
    ("ArcwayDQuat", "ArcwayQuat"),
    ("ArcwayDAffine3", "ArcwayTransform"),
    ("ARCWAY_STATUS_", "ARCWAY_"),
    ("ARCWAY_EVENT_KIND_", "ARCWAY_EVENT_"),
    ("ARCWAY_REBIND_POLICY_", "ARCWAY_REBIND_"),
    ("ARCWAY_RUNNER_STATE_", "ARCWAY_RUNNER_"),
    ("ARCWAY_AXES_PLANE_Y_", "ARCWAY_AXES_2D_Y_"),
];

pub fn generate() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src");
    let mut config = cbindgen::Config::from_file("src/ffi/cbindgen.toml")?;
    config.export.include = ENUMS.iter().map(|name| name.to_string()).collect();
    let versions = ["MAJOR", "MINOR", "PATCH"].map(|part| {
        let number = env::var(format!("CARGO_PKG_VERSION_{part}")).unwrap_or_default();
        format!("\n#define ARCWAY_VERSION_{part} {number}")
    });
    config.after_includes = Some(versions.concat());

    // Its crate mode would run `cargo metadata` inside users' builds.
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate()?;
    let mut header = Vec::new();
    bindings.write(&mut header);
    let header = sections::arrange(&without_examples(&String::from_utf8(header)?))?;
    let header = RESPELLINGS.iter().fold(header, |text, (from, to)| text.replace(from, to));
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("arcway.h"), header)?)
}

/// Leaves out the Rust examples of doc comments, each with the blank line before it.
fn without_examples(header: &str) -> String {
    let prose = header.split("// ```\n").step_by(2).map(|text| {
        let indented = text.trim_end_matches(' ');
        indented.strip_suffix("//\n").map_or(indented, |text| text.trim_end_matches(' '))
    });
    prose.collect()
}
