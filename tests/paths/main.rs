//! Paths, their frames and their queries, through the Rust API.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod attached;
mod batches;
mod building;
mod cameras;
mod derived;
mod frames;
mod peers;
mod queries;
mod real_frames;
mod shapes;
