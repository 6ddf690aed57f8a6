//! The C# declarations are generated from the Rust sources, and the committed ones are current.
//!
//! csbindgen's output is then made fit for C# users, by these rules:
//! - Enums and structs are public, unless they hold a pointer or are named `RawX`.
//! - Fields are in PascalCase.
//! - An `i32` field has the type that `INTEGERS` gives it.

mod support;

use std::{fs, path::Path, path::PathBuf};
use support::{assert_committed, in_repository};

const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/arcway.h"));

/// Names that differ in C#, mostly because Unity, Godot or System.Numerics has the plain one.
const RENAMED: &[(&str, &str)] = &[
    ("Baked", "RawBaked"),
    ("BakedInfo", "RawBakedInfo"),
    ("Bounds", "PathBounds"),
    ("DAffine3", "Affine"),
    ("DQuat", "Quat"),
    ("DVec3", "Vec3"),
    ("Event", "PathEvent"),
    ("Key", "PathKey"),
    ("Link", "NetworkLink"),
    ("MeshSize", "RawMeshSize"),
    ("Network", "RawNetwork"),
    ("NetworkInfo", "RawNetworkInfo"),
    ("Orientation", "PathOrientation"),
    ("Path", "RawPath"),
    ("PathInfo", "RawPathInfo"),
    ("Place", "NetworkPlace"),
    ("Plane", "PathPlane"),
    ("Pose", "PathPose"),
    ("RawDriveSettings", "DriveSettings"),
    ("RawStride", "Stride"),
    ("RawStep", "Step"),
    ("Window", "PathWindow"),
];

/// What each `i32` field is in C#, by its C# struct and Rust name: an enum, `bool` or `int`.
const INTEGERS: &[(&str, &str, &str)] = &[
    ("Body", "sunk", "bool"),
    ("BodyReport", "fell", "bool"),
    ("DriveSettings", "drive", "Drive"),
    ("DriveSettings", "easing", "Easing"),
    ("DriveSettings", "has_ceiling", "bool"),
    ("DriveSettings", "has_stop", "bool"),
    ("Follower", "direction", "int"),
    ("NetworkPlace", "direction", "int"),
    ("PathEvent", "direction", "int"),
    ("RawMeshOptions", "shape", "MeshShape"),
    ("RawNetworkOptions", "forks", "bool"),
    ("RawNetworkOptions", "two_way", "bool"),
    ("RawPathInfo", "axes", "Axes"),
    ("RawPathInfo", "closed", "bool"),
    ("RawPathInfo", "has_frames", "int"),
    ("RawPathOptions", "axes", "Axes"),
    ("RawPathOptions", "closed", "bool"),
    ("RawPathOptions", "orientation", "PathOrientation"),
    ("RawPathOptions", "smoothing", "Smoothing"),
    ("RawPathOptions", "vectors", "Vectors"),
    ("RouteLeg", "direction", "int"),
    ("RunnerMemory", "axes", "Axes"),
    ("RunnerMemory", "is_heading_back", "bool"),
    ("RunnerMemory", "is_mirrored", "bool"),
    ("RunnerOptions", "planar", "bool"),
    ("RunnerOptions", "ramps_launch", "bool"),
    ("RunnerOptions", "runs_off_ends", "bool"),
    ("Step", "ended", "bool"),
    ("Step", "more", "bool"),
    ("Stride", "axes", "Axes"),
    ("Stride", "floor", "bool"),
    ("Stride", "had_floor", "bool"),
];

/// Queries whose work is small on any path, and which never block or call back. .NET need not
/// prepare for a collection during them: one that another thread starts waits for the answer.
/// A search can visit every segment, so none belongs here.
const BRIEF: &[&str] = &[
    "arcway_baked_pose",
    "arcway_baked_position",
    "arcway_path_channel",
    "arcway_path_channel_speed",
    "arcway_path_curvature",
    "arcway_path_distance_at_parameter",
    "arcway_path_distance_at_time",
    "arcway_path_forward",
    "arcway_path_frame",
    "arcway_path_is_gap",
    "arcway_path_knot_distance",
    "arcway_path_look_along",
    "arcway_path_look_at",
    "arcway_path_parameter",
    "arcway_path_pose",
    "arcway_path_position",
    "arcway_path_position_at_parameter",
    "arcway_path_shortest_way",
    "arcway_path_speed_at_time",
    "arcway_path_time_at_distance",
    "arcway_path_to_world",
    "arcway_path_wrap",
];

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|e| e.unwrap().path()).collect();
    entries.sort();
    let expand = |entry: PathBuf| if entry.is_dir() { rust_files(&entry) } else { vec![entry] };
    entries.into_iter().flat_map(expand).filter(|f| f.extension() == Some("rs".as_ref())).collect()
}

fn enums() -> impl Iterator<Item = &'static str> {
    HEADER.lines().filter_map(|line| line.strip_prefix("enum Arcway"))
}

fn csharp_name(name: String) -> String {
    RENAMED.iter().find(|(rust, _)| *rust == name).map_or(name, |(_, csharp)| csharp.to_string())
}

fn run_csbindgen() -> String {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Native.g.cs");
    rust_files(&in_repository("src"))
        .into_iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .always_included_types(enums())
        .csharp_namespace("Arcway")
        .csharp_class_name("Native")
        .csharp_dll_name("arcway")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_type_rename(csharp_name)
        .csharp_file_header("#pragma warning disable CS1591")
        .generate_csharp_file(&file)
        .unwrap();
    without_examples(&fs::read_to_string(file).unwrap())
}

/// Leaves out the Rust examples of doc comments, each with the blank line before it.
fn without_examples(text: &str) -> String {
    let (mut lines, mut is_example) = (Vec::<&str>::new(), false);
    for line in text.lines() {
        if line.ends_with("```") {
            lines.pop_if(|last| last.trim() == "///");
            is_example = !is_example;
        } else if !is_example {
            lines.push(line);
        }
    }
    lines.join("\n") + "\n"
}

fn pascal_case(name: &str) -> String {
    let words = name.split(['_', '@']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// A field with its comment, from csbindgen's `int` and `snake_name`.
fn field(owner: &str, comment: &str, kind: &str, snake_name: &str) -> String {
    let name = pascal_case(snake_name);
    let listed = INTEGERS.iter().find(|entry| (entry.0, entry.1) == (owner, snake_name));
    let kind = match (kind, listed) {
        ("int", Some(entry)) => entry.2,
        ("int", None) => panic!("add {owner}'s {snake_name} to INTEGERS"),
        (_, Some(_)) => panic!("{owner}'s {snake_name} is no i32: take it out of INTEGERS"),
        (_, None) => kind,
    };
    if listed.is_none() || kind != "bool" {
        return format!("{comment}        public {kind} {name};\n");
    }
    let comment = comment.replace("Not 0 if", "True if").replace(" 1 if", " True if");
    let comment = comment.replace(", or 0.", ".");
    let access = format!("readonly get => _{name} != 0; set => _{name} = value ? 1 : 0;");
    format!("{comment}        public bool {name} {{ {access} }}\n        private int _{name};\n")
}

/// One struct or enum, from its comment to its closing brace.
fn public_type(block: &str) -> String {
    let (mut text, mut comment) = (String::new(), String::new());
    let holds_pointer = block.lines().any(|line| line.contains("public ") && line.contains('*'));
    let is_hidden = holds_pointer || block.contains(" struct Raw");
    let owner = block.split(" partial struct ").nth(1).and_then(|rest| rest.lines().next());
    let owner = owner.unwrap_or_default();
    for line in block.lines() {
        let declared = line.strip_prefix("        public ").and_then(|rest| rest.strip_suffix(';'));
        if line.starts_with("        ///") {
            comment += &format!("{line}\n");
        } else if let Some((kind, name)) = declared.and_then(|rest| rest.rsplit_once(' ')) {
            text += &field(owner, &std::mem::take(&mut comment), kind, name);
        } else {
            let access = if is_hidden { "    internal " } else { "    public " };
            text += &std::mem::take(&mut comment);
            text += &format!("{}\n", line.replace("    internal ", access));
        }
    }
    text
}

fn functions(class: &str) -> String {
    let versions = format!(
        "internal const uint VersionMajor = {}, VersionMinor = {};\n\n#if (UNITY",
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR")
    );
    let class = class.replacen("#if (UNITY", &format!("        {versions}"), 1);
    BRIEF.iter().fold(class, |class, name| {
        let import = format!("        [DllImport(__DllName, EntryPoint = \"{name}\"");
        assert!(class.contains(&import), "{name} is not exported");
        class
            .replace(&import, &format!("#if NET\n        [SuppressGCTransition]\n#endif\n{import}"))
    })
}

fn declarations() -> String {
    const BLOCK_END: &str = "\n    }\n";
    let generated = run_csbindgen();
    let mut blocks = generated.split_inclusive(BLOCK_END);
    let text = functions(blocks.next().unwrap()) + &blocks.map(public_type).collect::<String>();
    let mut lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
    lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
    lines.join("\n") + "\n"
}

#[test]
fn the_committed_declarations_are_those_of_the_sources() {
    let text = declarations();
    assert_committed("bindings/csharp/Arcway/Native.g.cs", &text);
    let exports = HEADER.lines().filter(|line| !line.starts_with("//") && !line.starts_with(' '));
    let exports = exports.filter(|line| line.contains("arcway_") && line.contains('('));
    assert_eq!(text.matches("static extern").count(), exports.count());
}
