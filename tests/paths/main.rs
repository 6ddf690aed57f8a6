//! Paths, their frames and their queries, through the Rust API.

#![allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod attached;
mod batches;
mod building;
mod cameras;
mod derived;
mod designed;
mod frames;
mod joins;
mod lanes;
mod meshes;
mod peers;
mod queries;
mod read_back;
mod real_frames;
mod recordings;
mod shapes;
mod untidy;
mod untidy_frames;
mod untidy_queries;
