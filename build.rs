//! Generates the C header. A test fails when the committed `include/arcway.h` differs from it.

#[cfg(feature = "ffi")]
#[path = "build/header.rs"]
mod header;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ffi")]
    header::generate()?;
    Ok(())
}
