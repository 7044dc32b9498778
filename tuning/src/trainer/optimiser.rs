//! AdamW, with the gradient of each batch computed on all threads.

use std::ops::Range;

use pulp::Arch;
use rayon::prelude::*;
use rookery::internals::eval::nnue::Tensor;

use super::kernel::accumulate_gradient;
use super::model::{INPUT_WEIGHT_LIMIT, Model, OUTPUT_WEIGHT_LIMIT, Parameters, Shape, zeros};
use super::sample::Sample;

const BETA1: f32 = 0.9;
const BETA2: f32 = 0.999;
/// Keeps the moments of unused weights out of the slow subnormal range.
const TINY_GRADIENT: f32 = 1e-15;
const EPSILON: f32 = 1e-8;
/// Multiples of the rate. These weights are few and serve in every game, so they can learn fast
/// without memorising the games.
const HANDCRAFTED_RATE_FACTOR: f32 = 6.0;
const OUTPUT_RATE_FACTOR: f32 = 3.0;
/// A multiple of epsilon, which keeps rare hand-crafted features from doing so.
const HANDCRAFTED_EPSILON_FACTOR: f32 = 30.0;
/// The rate climbs over the first steps, while the moments are still guesses.
const WARM_UP_STEPS: f32 = 30.0;

pub struct Optimiser {
    /// One a thread.
    gradients: Vec<Parameters>,
    moments: Moments,
    /// For the part of the output layer that all buckets share.
    shared_moments: Moments,
    weight_decay: f32,
    square_pace: f32,
    steps: i32,
}

impl Optimiser {
    pub fn new(shape: Shape, weight_decay: f32, square_pace: f32) -> Self {
        Self {
            gradients: vec![zeros(shape); rayon::current_num_threads()],
            moments: Moments::new(shape.parameter_count()),
            shared_moments: Moments::new(2 * shape.width),
            weight_decay,
            square_pace,
            steps: 0,
        }
    }

    /// Learns from one batch, and returns its summed loss before the update.
    pub fn step(&mut self, model: &mut Model, batch: &[Sample], rate: f32) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let loss = shares
            .zip(&mut self.gradients)
            .map(|(share, gradient)| accumulate_gradient(model, share, gradient))
            .sum();
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        Arch::new().dispatch(
            #[inline(always)]
            || self.update(model, rate, batch.len()),
        );
        loss
    }

    #[inline(always)]
    fn update(&mut self, model: &mut Model, rate: f32, batch_size: usize) {
        let (gradient, others) = self.gradients.split_first_mut().expect("there is a thread");
        for other in others {
            add(gradient, other);
            other.fill(0.0);
        }
        let unbias = (1.0 - BETA2.powi(self.steps)).sqrt();
        let step = Step {
            gradient_scale: 1.0 / batch_size as f32,
            size: rate * unbias / (1.0 - BETA1.powi(self.steps)),
            epsilon: EPSILON * unbias,
            keep: 1.0 - rate * self.weight_decay,
            limit: INPUT_WEIGHT_LIMIT,
        };
        let (shape, weights) = (model.shape, &mut model.parameters[..]);
        let heads = shape.range(Tensor::OutputWeights);

        // An output weight moves half by its own bucket's gradient and half by that of all
        // buckets, so that rare buckets learn from common ones.
        let half_step =
            Step { limit: OUTPUT_WEIGHT_LIMIT, ..step.scaled(OUTPUT_RATE_FACTOR / 2.0) };
        let mut shared_gradient = vec![0.0; 2 * shape.width];
        let mut shared_change = vec![0.0; 2 * shape.width];
        for head in gradient[heads.clone()].chunks_exact(2 * shape.width) {
            add(&mut shared_gradient, head);
        }
        let whole = 0..2 * shape.width;
        self.shared_moments.apply(whole, &mut shared_change, &shared_gradient, half_step);
        for head in weights[heads.clone()].chunks_exact_mut(2 * shape.width) {
            add(head, &shared_change);
        }
        self.moments.apply(0..heads.start, weights, gradient, step.scaled(self.square_pace));
        let handcrafted_step = Step {
            epsilon: step.epsilon * HANDCRAFTED_EPSILON_FACTOR,
            ..step.scaled(HANDCRAFTED_RATE_FACTOR)
        };
        self.moments.apply(
            shape.range(Tensor::HandcraftedWeights),
            weights,
            gradient,
            handcrafted_step,
        );
        self.moments.apply(heads, weights, gradient, half_step);
        self.moments.apply(shape.range(Tensor::OutputBiases), weights, gradient, step);
        gradient.fill(0.0);
    }
}

#[derive(Clone, Copy)]
struct Step {
    gradient_scale: f32,
    size: f32,
    epsilon: f32,
    /// What weight decay leaves of a weight.
    keep: f32,
    /// No weight goes beyond this.
    limit: f32,
}

impl Step {
    fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }
}

/// Running means of each gradient and of its square.
struct Moments {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Moments {
    fn new(count: usize) -> Self {
        Self { means: vec![0.0; count], squares: vec![0.0; count] }
    }

    #[inline(always)]
    fn apply(&mut self, range: Range<usize>, weights: &mut [f32], gradient: &[f32], step: Step) {
        let moments = self.means[range.clone()].iter_mut().zip(&mut self.squares[range.clone()]);
        let weights = weights[range.clone()].iter_mut().zip(&gradient[range]);
        for ((weight, gradient), (mean, square)) in weights.zip(moments) {
            let gradient = gradient * step.gradient_scale + TINY_GRADIENT;
            *mean = BETA1 * *mean + (1.0 - BETA1) * gradient;
            *square = BETA2 * *square + (1.0 - BETA2) * gradient * gradient;
            let change = step.size * *mean / (square.sqrt() + step.epsilon);
            *weight = (*weight * step.keep - change).clamp(-step.limit, step.limit);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}
