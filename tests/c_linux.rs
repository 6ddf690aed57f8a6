//! The C programs that need Linux's threads or its cap on memory.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod support;

use support::{in_repository, native};

fn passes(program: &str) {
    let printed = native::run(&in_repository("tests/c_linux").join(program));
    assert!(printed.ends_with(" passed, 0 failed\n"), "{printed}");
}

#[test]
fn threads_share_a_path_and_keep_their_own_messages() {
    passes("threads.c");
}

#[test]
fn input_past_a_limit_is_refused_before_it_takes_memory() {
    passes("limits.c");
}

#[test]
fn making_a_path_under_any_memory_cap_works_or_returns_a_status() {
    passes("out_of_memory.c");
}
