//! Contenders take turns, so that a slow spell of the machine hits all alike. The best round counts.

use std::time::{Duration, Instant};

const FEWEST_ROUNDS: usize = 3;
const TIME_FOR_A_RACE: Duration = Duration::from_secs(4);

/// Does the work once, and says how long it took.
pub type Contender<'a> = Box<dyn FnMut() -> Duration + 'a>;

pub fn timed<'a>(mut work: impl FnMut() + 'a) -> Contender<'a> {
    Box::new(move || {
        let start = Instant::now();
        work();
        start.elapsed()
    })
}

/// The best time of each, in seconds.
pub fn race(mut contenders: Vec<Contender<'_>>) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; contenders.len()];
    let start = Instant::now();
    for _ in (0..).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < TIME_FOR_A_RACE) {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            *best = best.min(contender().as_secs_f64());
        }
    }
    best
}
