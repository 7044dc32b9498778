//! How well a prior orders the lessons in which some move beats alpha.

use std::fmt;

use rookery::internals::search::prior::{Lesson, NAT, Prior};

pub struct Marks {
    loss: f64,
    /// The share in which the first move beats alpha.
    first: f64,
    /// How many moves fail before one succeeds, on average.
    failures: f64,
}

impl Marks {
    pub fn of(prior: &Prior, lessons: &[Lesson]) -> Self {
        let (mut count, mut loss, mut first, mut failures) = (0.0, 0.0, 0.0, 0.0);
        for lesson in lessons {
            let [good, bad] = [true, false].map(|beats_alpha| {
                let trials = lesson.trials.iter().filter(|trial| trial.beats_alpha == beats_alpha);
                let scores = trials.map(|trial| {
                    prior.of_cues(trial.kind, trial.cues) + prior.of_records(trial.records)
                });
                scores.map(|score| (f64::from(score) / f64::from(NAT)).exp()).collect::<Vec<_>>()
            });
            let Some(best) = good.iter().copied().reduce(f64::max) else { continue };
            let ahead = bad.iter().filter(|&&odds| odds >= best).count();
            count += 1.0;
            loss += (bad.iter().sum::<f64>() / good.iter().sum::<f64>()).ln_1p();
            first += f64::from(ahead == 0);
            failures += ahead as f64;
        }
        Self { loss: loss / count, first: first / count, failures: failures / count }
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (loss, first, failures) = (self.loss, 100.0 * self.first, self.failures);
        write!(
            f,
            "loss {loss:.4}, first move right {first:.1}%, {failures:.2} failures before a success"
        )
    }
}
