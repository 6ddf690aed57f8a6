//! Times methods against each other, and prints the table.

use std::time::{Duration, Instant};

/// Machines flip between a fast and a slow state, so a race is many short rounds.
const RACE_TIME: Duration = Duration::from_millis(700);
const LEAST_ROUNDS: usize = 7;

/// The least nanoseconds that each method took for one of its `operations`. Each round gives
/// every method the same fresh inputs in turn.
pub fn race<I, const N: usize>(
    operations: usize,
    mut inputs: impl FnMut() -> I,
    mut methods: [&mut dyn FnMut(&I); N],
) -> [f64; N] {
    let (started, mut rounds, mut least) = (Instant::now(), 0, [f64::INFINITY; N]);
    while rounds < LEAST_ROUNDS || started.elapsed() < RACE_TIME {
        let input = inputs();
        for (method, least) in methods.iter_mut().zip(&mut least) {
            let start = Instant::now();
            method(std::hint::black_box(&input));
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / operations as f64);
        }
        rounds += 1;
    }
    least
}

/// One side of a row: its cost, in the row's unit, and its worst error if it has one.
pub type Entry = (f64, Option<f64>);

pub struct Table {
    filter: String,
}

impl Table {
    pub fn start() -> Self {
        println!("| what | input | Arcway | error | against | its cost | its error | ratio |");
        println!("|---|---|--:|--:|---|--:|--:|--:|");
        Self {
            filter: std::env::args()
                .skip(1)
                .find(|word| !word.starts_with('-'))
                .unwrap_or_default(),
        }
    }

    /// Measures and prints a row, unless it is filtered out. The ratio is theirs over ours.
    pub fn row(
        &self,
        what: &str,
        input: &str,
        against: &str,
        measure: impl FnOnce() -> [Entry; 2],
    ) {
        if format!("{what} {input}").contains(&self.filter) {
            let [ours, theirs] = measure();
            let cells = |(cost, error): Entry| {
                format!(
                    "{cost:.1} | {}",
                    error.map_or(String::new(), |error| format!("{error:.0e}"))
                )
            };
            println!(
                "| {what} | {input} | {} | {against} | {} | {:.2}× |",
                cells(ours),
                cells(theirs),
                theirs.0 / ours.0
            );
        }
    }
}
