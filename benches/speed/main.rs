//! Arcway beside its peers, in one table. `cargo bench -- WORD` keeps the rows that mention it.

#![allow(unsafe_code, reason = "the C functions are timed as a host calls them")]

#[path = "../../tests/support/mod.rs"]
mod support;

mod chords;
mod paths;
mod peers;
mod race;

fn main() {
    let table = race::Table::start();
    paths::rows(&table);
}
