//! The move scorer in floating point, and its gradient.

use fastrand::Rng;
use rookery::internals::tree::learned::{Orderer, ROWS, WIDTH, board_inputs, move_inputs};

use super::Example;

const OUTPUT: usize = ROWS - 1;
/// The board switches on four times as many rows as a move does, and they say less.
const BOARD_RATE: f32 = 0.25;
/// The output's weights take part in every step.
const OUTPUT_RATE: f32 = 0.05;

type Row = [f32; WIDTH];

fn add(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

pub struct Model {
    rows: Vec<Row>,
}

impl Model {
    pub fn random(random: &mut Rng) -> Self {
        let mut noise = || std::array::from_fn(|_| 0.1 * (random.f32() - 0.5));
        let mut rows: Vec<Row> = (0..OUTPUT).map(|_| noise()).collect();
        rows.push(std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 }));
        Self { rows }
    }

    pub fn quantised(&self) -> Orderer {
        Orderer::from_weights(&self.rows)
    }

    fn add_rows(&self, mut sum: Row, inputs: impl IntoIterator<Item = usize>) -> Row {
        inputs.into_iter().for_each(|input| add(&mut sum, &self.rows[input], 1.0));
        sum
    }

    /// One step down the cross-entropy of a softmax over the legal moves.
    pub fn learn(&mut self, Example { position, best }: &Example, rate: f32) {
        let output = self.rows[OUTPUT];
        let board = self.add_rows([0.0; WIDTH], board_inputs(position));
        let forward = |mv| {
            let inputs = move_inputs(position, mv);
            let hidden = self.add_rows(board, inputs).map(|value| value.max(0.0));
            let score: f32 = hidden.iter().zip(output).map(|(value, weight)| value * weight).sum();
            (mv, inputs, hidden, score)
        };
        let moves: Vec<_> = position.legal_moves().into_iter().map(forward).collect();
        let highest = moves.iter().map(|&(.., score)| score).fold(f32::MIN, f32::max);
        let total: f32 = moves.iter().map(|(.., score)| (score - highest).exp()).sum();

        let mut board_gradient = [0.0; WIDTH];
        for (mv, inputs, hidden, score) in moves {
            let error = (score - highest).exp() / total - f32::from(mv == *best);
            let gradient: Row =
                std::array::from_fn(|unit| f32::from(hidden[unit] > 0.0) * error * output[unit]);
            inputs.into_iter().for_each(|input| add(&mut self.rows[input], &gradient, -rate));
            add(&mut self.rows[OUTPUT], &hidden, -rate * OUTPUT_RATE * error);
            add(&mut board_gradient, &gradient, 1.0);
        }
        for input in board_inputs(position) {
            add(&mut self.rows[input], &board_gradient, -rate * BOARD_RATE);
        }
    }
}
