//! Puts the header in the order of a user's tasks.
//!
//! A declaration goes where `SECTIONS` puts its source file, in the order of that file. A type
//! that an earlier declaration needs moves up to just before it.

use std::{error::Error, fs, path::Path};

/// Each title, with the starts of the paths under `src/` that belong to it. The longest match
/// wins, so a new file in a folder that is listed needs no entry.
const SECTIONS: &[(&str, &[&str])] = &[
    ("Errors and versions", &["ffi/status", "ffi/version", "error"]),
    ("Points and rotations", &["ffi/glam_types", "frame"]),
    ("Building a path", &["curve/", "measure/", "orient/", "vectors", "path/", "ffi/build"]),
    ("Reading a path", &["ffi/sample"]),
    ("Reading many distances at once", &["path/batch", "ffi/batch"]),
    ("Markers, channels, roll and gaps", &["track", "path/marks", "path/attach", "ffi/attach"]),
    ("New paths from old", &["path/derive", "measure/weld", "ffi/derive"]),
    ("Spatial queries and cameras", &["query/", "ffi/query"]),
    ("Baked paths", &["baked/", "ffi/baked"]),
    ("Meshes, and placing things", &["mesh/", "ffi/mesh"]),
    ("Reading a path back", &["ffi/read_back"]),
    ("Followers", &["follow/", "ffi/follower"]),
    ("Drives", &["follow/drive", "ffi/follower_drives"]),
    ("Timelines and speed limits", &["timing/", "ffi/timing"]),
    ("Tracking a moving point", &["follow/tracker", "ffi/follower_tracking"]),
    ("Crowds", &["follow/crowd", "ffi/crowd"]),
    ("Networks and routes", &["network/", "path/places", "path/route", "ffi/network"]),
    ("A follower's next route", &["journey", "ffi/journey"]),
    ("Runners", &["runner/", "ffi/runner"]),
    ("A runner's body, without a path", &["ffi/body"]),
];

const OPEN_C: &str = "#ifdef __cplusplus\nextern \"C\" {";
const CLOSE_C: &str = "#ifdef __cplusplus\n}";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One paragraph of cbindgen's output.
struct Declaration<'a> {
    text: &'a str,
    name: &'a str,
    /// Its section, entry in that section, source file and place in the file.
    order: [usize; 4],
}

pub fn arrange(header: &str) -> Result<String> {
    let mut sources = Vec::new();
    read_sources(Path::new("src"), "", &mut sources)?;
    let paragraphs: Vec<_> = header.split("\n\n").map(str::trim).collect();
    let find = |start| paragraphs.iter().position(|text| text.starts_with(start)).ok_or(start);
    let (first, open, close) = (find("#define ARCWAY_VERSION")? + 1, find(OPEN_C)?, find(CLOSE_C)?);
    let mut waiting = (paragraphs[first..open].iter().chain(&paragraphs[open + 1..close]))
        .filter(|text| !text.is_empty())
        .map(|text| Declaration::new(text, &sources))
        .collect::<Result<Vec<_>>>()?;
    waiting.sort_by_key(|declaration| declaration.order);

    let titles = (1..).zip(SECTIONS).map(|(number, (title, _))| format!("{number}. {title}"));
    let contents: String = titles.clone().map(|title| format!("\n//   {title}")).collect();
    let mut out: Vec<_> = paragraphs[..first].iter().map(|text| text.to_string()).collect();
    out[0] += &format!("\n//\n// Contents:{contents}");
    out.push(paragraphs[open].into());
    for (section, title) in titles.enumerate() {
        out.push(format!("// {:=<97}", format!("==== {title} ")));
        while waiting.first().is_some_and(|next| next.order[0] == section) {
            write(0, &mut waiting, &mut out);
        }
    }
    out.extend(paragraphs[close..].iter().map(|text| text.to_string()));
    Ok(out.join("\n\n") + "\n")
}

/// Writes a declaration, after those that it names.
fn write(index: usize, waiting: &mut Vec<Declaration>, out: &mut Vec<String>) {
    let declaration = waiting.remove(index);
    for word in words(declaration.text) {
        if let Some(needed) = waiting.iter().position(|other| other.name == word) {
            write(needed, waiting, out);
        }
    }
    out.push(declaration.text.into());
}

impl<'a> Declaration<'a> {
    fn new(text: &'a str, sources: &[(String, String)]) -> Result<Self> {
        let function = words(text).find(|word| word.starts_with("arcway_"));
        let callback = text.split_once("\ntypedef ").and_then(|(_, rest)| {
            rest.lines().next()?.split_once("(*").and_then(|(_, name)| words(name).next())
        });
        let name = (function.or(callback))
            .or_else(|| words(text).find(|word| word.starts_with("Arcway")))
            .ok_or_else(|| format!("this declares nothing: {text}"))?;
        let in_rust = name.trim_start_matches("Arcway");
        let (file, place) = (sources.iter().enumerate())
            .find_map(|(file, (_, code))| Some((file, line_that_defines(in_rust, code)?)))
            .ok_or_else(|| format!("no source defines {in_rust}"))?;
        let path = &sources[file].0;
        let entries = SECTIONS.iter().enumerate().flat_map(|(section, (_, starts))| {
            starts.iter().enumerate().map(move |(entry, start)| (section, entry, start))
        });
        let (section, entry, _) = entries
            .filter(|(.., start)| path.starts_with(*start))
            .max_by_key(|(.., start)| start.len())
            .ok_or_else(|| format!("give src/{path} a section in build/sections.rs"))?;
        Ok(Self { text, name, order: [section, entry, file, place] })
    }
}

fn line_that_defines(name: &str, code: &str) -> Option<usize> {
    const KINDS: [&str; 5] = ["const", "enum", "fn", "struct", "type"];
    code.lines().position(|line| {
        line.starts_with("pub ")
            && words(line).skip_while(|word| !KINDS.contains(word)).nth(1) == Some(name)
    })
}

/// The identifiers outside comments.
fn words(code: &str) -> impl Iterator<Item = &str> {
    (code.lines().filter(|line| !line.trim_start().starts_with("//")))
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(|word| !word.is_empty())
}

/// Adds the path and text of each Rust file, in order of name.
fn read_sources(folder: &Path, prefix: &str, sources: &mut Vec<(String, String)>) -> Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<std::io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            read_sources(&entry.path(), &format!("{name}/"), sources)?;
        } else if name.ends_with(".rs") {
            sources.push((name, fs::read_to_string(entry.path())?));
        }
    }
    Ok(())
}
