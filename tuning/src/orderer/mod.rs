//! Training the move scorer of `rookery tree --ordering learned` on the moves that searches chose.

mod examples;
mod model;

use std::fmt;

use fastrand::Rng;
use rookery::internals::chess::{Move, Position};
use rookery::internals::tree::learned::Orderer;

use crate::progress;
pub use examples::{Example, Examples};
use model::Model;

const FIRST_RATE: f32 = 0.02;

/// Stochastic gradient descent, at a rate that falls steadily to nothing.
pub fn train(examples: &mut [Example], epochs: usize, seed: u64) -> Orderer {
    let mut random = Rng::with_seed(seed);
    let mut model = Model::random(&mut random);
    let steps = epochs * examples.len();
    let bar = progress::bar("training", steps as u64);
    for epoch in 0..epochs {
        random.shuffle(examples);
        for (example, step) in examples.iter().zip(epoch * examples.len()..) {
            model.learn(example, FIRST_RATE * (1.0 - step as f32 / steps as f32));
            bar.inc(1);
        }
    }
    model.quantised()
}

/// How often the best move is ranked first, and among the first three.
pub struct Accuracy {
    pub top_1: f64,
    pub top_3: f64,
}

impl Accuracy {
    pub fn of_orderer(orderer: &Orderer, examples: &[Example]) -> Self {
        Self::measure(examples, |position, moves| {
            let board = orderer.board(position);
            moves.iter().map(|&mv| orderer.score(&board, position, mv)).collect()
        })
    }

    /// The baseline: sound captures by their gain, then safe moves, then the rest.
    pub fn of_exchanges(examples: &[Example]) -> Self {
        Self::measure(examples, |position, moves| {
            let score = |&mv: &Move| match position.see_ge(mv, 0) {
                true => position.material_gain(mv),
                false => -1,
            };
            moves.iter().map(score).collect()
        })
    }

    /// Moves that tie count as if shuffled.
    fn measure(examples: &[Example], score_all: impl Fn(&Position, &[Move]) -> Vec<i32>) -> Self {
        let mut hits = [0.0; 2];
        for Example { position, best } in examples {
            let moves = position.legal_moves();
            let (scores, own) = (score_all(position, &moves), score_all(position, &[*best])[0]);
            let above = scores.iter().filter(|&&score| score > own).count() as f64;
            let tied = scores.iter().filter(|&&score| score == own).count() as f64;
            for (hits, places) in hits.iter_mut().zip([1.0, 3.0]) {
                *hits += ((places - above) / tied).clamp(0.0, 1.0);
            }
        }
        let [top_1, top_3] = hits.map(|hits| hits / examples.len() as f64);
        Self { top_1, top_3 }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "top-1 {:.1}%, top-3 {:.1}%", 100.0 * self.top_1, 100.0 * self.top_3)
    }
}

#[cfg(test)]
mod tests {
    use rookery::internals::engine::openings::random_walk;

    use super::*;

    /// The teacher always moves the piece that stands furthest to the right, as far as it can.
    fn examples(count: usize, random: &mut Rng) -> Vec<Example> {
        let games = std::iter::repeat_with(|| random_walk(Position::start(), random).nth(20));
        let example = |position: Position| {
            let reach = |mv: &Move| (mv.from().file(), mv.to().index());
            Example {
                best: position.legal_moves().into_iter().max_by_key(reach).unwrap(),
                position,
            }
        };
        games.flatten().map(|game| example(game.position().clone())).take(count).collect()
    }

    #[test]
    fn the_stored_net_has_learned_a_rule_that_holds_in_new_positions() {
        let random = &mut Rng::with_seed(1);
        let trained = train(&mut examples(3000, random), 3, 1);
        let stored = Orderer::from_bytes(&trained.to_bytes()).unwrap();
        assert_eq!(stored, trained);
        let unseen = examples(300, random);
        let (learned, baseline) =
            (Accuracy::of_orderer(&stored, &unseen), Accuracy::of_exchanges(&unseen));
        assert!(learned.top_1 > 0.7 && learned.top_3 > learned.top_1, "{learned}");
        assert!(baseline.top_1 < 0.2, "{baseline}");
    }
}
