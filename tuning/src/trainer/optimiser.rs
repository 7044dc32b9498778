//! AdamW, with the gradient of each batch computed on all threads.

use pulp::Arch;
use rayon::prelude::*;
use rookery::internals::eval::nnue::Tensor;

use super::kernel::accumulate_gradient;
use super::model::{INPUT_WEIGHT_LIMIT, Model, OUTPUT_WEIGHT_LIMIT, Parameters, Shape, zeros};
use super::sample::Sample;
use super::trees::without_offsets;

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
    /// One for each of `Tensor::ALL`.
    tensors: [TensorState; Tensor::ALL.len()],
    weight_decay: f32,
    square_pace: f32,
    shared_error: f32,
    steps: i32,
}

impl Optimiser {
    pub fn new(shape: Shape, weight_decay: f32, square_pace: f32) -> Self {
        Self {
            gradients: vec![zeros(shape); rayon::current_num_threads()],
            tensors: Tensor::ALL.map(|tensor| TensorState::new(shape, tensor)),
            weight_decay,
            square_pace,
            shared_error: 0.0,
            steps: 0,
        }
    }

    /// Gives each search tree an offset. A batch must then keep its trees together.
    pub fn with_shared_error(self, shared_error: f32) -> Self {
        Self { shared_error, ..self }
    }

    /// Learns from one batch, and returns its summed loss before the update.
    pub fn step(&mut self, model: &mut Model, batch: &[Sample], rate: f32) -> f64 {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let loss = shares
            .zip(&mut self.gradients)
            .map(|(share, gradient)| {
                if self.shared_error == 0.0 {
                    return accumulate_gradient(model, share, gradient);
                }
                accumulate_gradient(
                    model,
                    &without_offsets(model, share, self.shared_error),
                    gradient,
                )
            })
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
        for (tensor, state) in Tensor::ALL.into_iter().zip(&mut self.tensors) {
            let step = match tensor {
                Tensor::FeatureWeights | Tensor::FeatureBiases => step.scaled(self.square_pace),
                Tensor::HandcraftedWeights => Step {
                    epsilon: step.epsilon * HANDCRAFTED_EPSILON_FACTOR,
                    ..step.scaled(HANDCRAFTED_RATE_FACTOR)
                },
                Tensor::OutputWeights => {
                    Step { limit: OUTPUT_WEIGHT_LIMIT, ..step.scaled(OUTPUT_RATE_FACTOR) }
                }
                Tensor::HeadWeights | Tensor::HeadOutputWeights => step.scaled(OUTPUT_RATE_FACTOR),
                Tensor::OutputBiases | Tensor::HeadBiases => step,
            };
            let range = model.shape.range(tensor);
            state.apply(&mut model.parameters[range.clone()], &gradient[range], step);
        }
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

struct TensorState {
    moments: Moments,
    /// For the sum of the buckets' gradients, if the tensor has several buckets.
    shared_moments: Option<Moments>,
}

impl TensorState {
    fn new(shape: Shape, tensor: Tensor) -> Self {
        let buckets = match tensor {
            Tensor::FeatureWeights => shape.king_buckets,
            Tensor::OutputWeights | Tensor::HeadBiases | Tensor::HeadOutputWeights => shape.buckets,
            _ => 1,
        };
        let count = shape.range(tensor).len();
        let shared_moments = (buckets > 1 && count > 0).then(|| Moments::new(count / buckets));
        Self { moments: Moments::new(count), shared_moments }
    }

    /// Factorisation: a weight moves half by its own bucket's gradient and half by that of all
    /// buckets, so that rare buckets learn from common ones.
    #[inline(always)]
    fn apply(&mut self, weights: &mut [f32], gradient: &[f32], step: Step) {
        let Some(shared_moments) = &mut self.shared_moments else {
            return self.moments.apply(weights, gradient, step);
        };
        let size = shared_moments.means.len();
        let (mut shared_gradient, mut shared_change) = (vec![0.0; size], vec![0.0; size]);
        for bucket in gradient.chunks_exact(size) {
            add(&mut shared_gradient, bucket);
        }
        shared_moments.apply(&mut shared_change, &shared_gradient, step.scaled(0.5));
        for bucket in weights.chunks_exact_mut(size) {
            add(bucket, &shared_change);
        }
        self.moments.apply(weights, gradient, step.scaled(0.5));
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
    fn apply(&mut self, weights: &mut [f32], gradient: &[f32], step: Step) {
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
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
