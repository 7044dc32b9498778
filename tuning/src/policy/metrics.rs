//! How well a policy orders the samples in which some move beats alpha.

use std::fmt;

use rookery::internals::search::policy::{LOGIT, Policy, PolicySample};

pub struct Metrics {
    loss: f64,
    /// The share in which the first move beats alpha.
    first: f64,
    /// How many moves fail before one succeeds, on average.
    failures: f64,
}

impl Metrics {
    pub fn of(policy: &Policy, samples: &[PolicySample]) -> Self {
        let (mut count, mut loss, mut first, mut failures) = (0.0, 0.0, 0.0, 0.0);
        for sample in samples {
            let [good, bad] = [true, false].map(|beats_alpha| {
                let moves = sample.moves.iter().filter(|label| label.beats_alpha == beats_alpha);
                let scores = moves.map(|label| {
                    policy.of_features(label.kind, label.features)
                        + policy.of_history(label.history)
                });
                scores.map(|score| (f64::from(score) / f64::from(LOGIT)).exp()).collect::<Vec<_>>()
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

impl fmt::Display for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (loss, first, failures) = (self.loss, 100.0 * self.first, self.failures);
        write!(
            f,
            "loss {loss:.4}, first move right {first:.1}%, {failures:.2} failures before a success"
        )
    }
}
