//! Arcway beside its peers, in one table. `cargo bench -- WORD` keeps the rows that mention it.

#![allow(unsafe_code, reason = "the C functions are timed as a host calls them")]

#[path = "../../tests/support/mod.rs"]
mod support;

mod baked;
mod chords;
mod followers;
mod networks;
mod paths;
mod peers;
mod plot;
mod race;
mod runners;
mod tables;

fn main() {
    if std::env::args().any(|word| word == "plot") {
        return plot::draw();
    }
    let table = race::Table::start();
    paths::rows(&table);
    followers::rows(&table);
    networks::rows(&table);
    runners::rows(&table);
}
