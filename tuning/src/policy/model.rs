//! The policy in floating point, and how it learns.

use fastrand::Rng;
use rookery::internals::chess::PieceKind;
use rookery::internals::search::policy::{
    HISTORY_SCORES, HISTORY_UNIT, LOGIT, MOVE_FEATURES, MoveLabel, NODE_BUCKETS, Policy,
    PolicySample,
};

const FIRST_RATE: f32 = 0.015;
/// The history weights take part in every step, and a bucket's in few.
const HISTORY_RATE_FACTOR: f32 = 0.1;
const NODE_RATE_FACTOR: f32 = 3.0;
/// How much each move's own result counts beside the order. It keeps the sums near true log-odds.
const CALIBRATION: f32 = 0.1;

type Tables = [[f32; 256]; MOVE_FEATURES];

/// A feature has a weight for all kinds of piece and one for each, so that rare cases learn from their like.
struct Model {
    history: [f32; HISTORY_SCORES],
    common: Tables,
    by_kind: [Tables; PieceKind::ALL.len()],
    nodes: [f32; NODE_BUCKETS],
}

/// Stochastic gradient descent, at a rate that falls steadily to nothing.
pub fn train(samples: &mut [PolicySample], epochs: usize, seed: u64) -> Policy {
    let tables = [[0.0; _]; _];
    let mut model =
        Model { history: [0.0; _], common: tables, by_kind: [tables; _], nodes: [0.0; _] };
    let mut random = Rng::with_seed(seed);
    let steps = epochs * samples.len();
    for epoch in 0..epochs {
        random.shuffle(samples);
        for (sample, step) in samples.iter().zip(epoch * samples.len()..) {
            model.learn(sample, FIRST_RATE * (1.0 - step as f32 / steps as f32));
        }
    }
    model.quantised()
}

fn history(label: &MoveLabel) -> [f32; HISTORY_SCORES] {
    label.history.map(|score| score as f32 / HISTORY_UNIT as f32)
}

impl Model {
    fn quantised(&self) -> Policy {
        let quantise = |logit: f32| (logit * LOGIT as f32).round() as i16;
        let features = PieceKind::ALL.map(|kind| {
            std::array::from_fn(|feature| {
                std::array::from_fn(|value| quantise(self.weight(kind, feature, value)))
            })
        });
        Policy { history: self.history.map(quantise), features, nodes: self.nodes.map(quantise) }
    }

    fn weight(&self, kind: PieceKind, feature: usize, value: usize) -> f32 {
        self.common[feature][value] + self.by_kind[kind.index()][feature][value]
    }

    fn odds(&self, bucket: usize, label: &MoveLabel) -> f32 {
        let of_features = (0..MOVE_FEATURES)
            .map(|feature| self.weight(label.kind, feature, label.features[feature].into()));
        let of_history = history(label).into_iter().zip(self.history).map(|(a, b)| a * b);
        (self.nodes[bucket] + of_features.chain(of_history).sum::<f32>()).exp()
    }

    /// One step towards giving the moves that beat alpha all of a softmax's mass. Any one of them
    /// ends the node, so it does not matter how they share it.
    fn learn(&mut self, PolicySample { node_bucket: bucket, moves }: &PolicySample, rate: f32) {
        let rated: Vec<_> = moves.iter().map(|label| (label, self.odds(*bucket, label))).collect();
        let all: f32 = rated.iter().map(|(_, odds)| odds).sum();
        let good: f32 = rated.iter().map(|(label, odds)| f32::from(label.beats_alpha) * odds).sum();
        for (label, odds) in rated {
            let success = f32::from(label.beats_alpha);
            let misorder = if good > 0.0 { odds / all - success * odds / good } else { 0.0 };
            let surprise = CALIBRATION * (odds / (1.0 + odds) - success);
            self.nodes[*bucket] -= NODE_RATE_FACTOR * rate * surprise;

            let step = rate * (misorder + surprise);
            for (feature, value) in label.features.map(usize::from).into_iter().enumerate() {
                self.common[feature][value] -= step;
                self.by_kind[label.kind.index()][feature][value] -= step;
            }
            for (weight, score) in self.history.iter_mut().zip(history(label)) {
                *weight -= HISTORY_RATE_FACTOR * step * score;
            }
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    /// A node bucket, a feature and a history score, by rising odds.
    const CASES: [(usize, u8, i32); 5] = [(0, 0, 1), (0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, -1)];

    fn true_log_odds((bucket, feature, score): (usize, u8, i32)) -> f32 {
        -3.0 + bucket as f32 + 1.5 * f32::from(feature) - 0.5 * score as f32
    }

    fn label(feature: u8, score: i32, beats_alpha: bool) -> MoveLabel {
        let (mut features, mut history) = ([0; MOVE_FEATURES], [0; HISTORY_SCORES]);
        (features[4], history[2]) = (feature, score * HISTORY_UNIT);
        MoveLabel { kind: PieceKind::Rook, features, history, beats_alpha }
    }

    /// The log-odds of each case, as the engine would read them.
    fn learnt_log_odds(samples: usize, moves_in_each: usize) -> [f32; CASES.len()] {
        let random = &mut Rng::with_seed(1);
        let mut sample = |bucket| {
            let moves = (0..moves_in_each).map(|_| {
                let (feature, score) = (random.u8(0..2), random.i32(-1..=1));
                let odds = true_log_odds((bucket, feature, score)).exp();
                label(feature, score, random.f32() < odds / (1.0 + odds))
            });
            PolicySample { node_bucket: bucket, moves: moves.collect() }
        };
        let mut samples: Vec<_> = (0..samples).map(|index| sample(index % 2)).collect();
        let policy = train(&mut samples, 2, 1);
        CASES.map(|(bucket, feature, score)| {
            let MoveLabel { kind, features, history, .. } = label(feature, score, false);
            let sum = policy.of_node(bucket)
                + policy.of_features(kind, features)
                + policy.of_history(history);
            sum as f32 / LOGIT as f32
        })
    }

    #[test]
    fn moves_without_rivals_get_their_true_log_odds() {
        for (case, learnt) in CASES.into_iter().zip(learnt_log_odds(200_000, 1)) {
            assert!((learnt - true_log_odds(case)).abs() < 0.1, "{case:?}: {learnt}");
        }
    }

    /// Putting a good move first rewards confidence, which spreads the odds a little.
    #[test]
    fn rivals_are_ranked_by_their_true_odds() {
        let learnt = learnt_log_odds(20_000, 6);
        assert!(learnt.is_sorted_by(|lower, higher| lower + 0.25 < *higher), "{learnt:?}");
    }
}
