//! The forward and backward pass over a batch, on the widest vectors that the CPU has.

use std::ops::Range;

use pulp::{Arch, Simd, WithSimd};
use rookery::internals::eval::nnue::{HANDCRAFTED_UNITS, Tensor};

use super::features::{HandcraftedRows, PieceSquareFeatures};
use super::model::{BIAS_ROW, Model, Parameters, Shape};
use super::sample::{LOGITS_PER_OUTPUT, Sample, sigmoid};

/// Adds the gradient of the samples' summed loss to `gradient`, and returns that loss.
pub fn accumulate_gradient(model: &Model, samples: &[Sample], gradient: &mut Parameters) -> f64 {
    Arch::new().dispatch(Pass { model, samples, gradient: Some(gradient) })
}

/// The samples' summed loss.
pub fn loss(model: &Model, samples: &[Sample]) -> f64 {
    Arch::new().dispatch(Pass { model, samples, gradient: None })
}

struct Pass<'a> {
    model: &'a Model,
    samples: &'a [Sample],
    gradient: Option<&'a mut Parameters>,
}

/// Calls `$body` for runs of `$n` vectors from `$start` that together cover a range of vectors.
/// A run has a constant size, so that it stays in registers.
macro_rules! for_each_run {
    ($range:expr, |$start:ident, $n:ident| $body:expr) => {
        let mut $start = $range.start;
        for_each_run!(@size 8, $range.end, $start, $n, $body);
        for_each_run!(@size 4, $range.end, $start, $n, $body);
        for_each_run!(@size 2, $range.end, $start, $n, $body);
    };
    (@size $size:literal, $end:expr, $start:ident, $n:ident, $body:expr) => {
        while $end - $start >= $size {
            const $n: usize = $size;
            $body;
            $start += $size;
        }
    };
}

impl WithSimd for Pass<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) -> f64 {
        let shape = self.model.shape;
        let layout = Layout::new::<S>(shape);
        let (weights, _) = S::as_simd_f32s(&self.model.parameters);
        let mut clipped = vec![simd.splat_f32s(0.0); 2 * layout.row];
        let mut total = 0.0;
        let mut handcrafted = HandcraftedRows::default();
        for sample in self.samples {
            let pieces = sample.board.piece_sets();
            let features = PieceSquareFeatures::new(&pieces);
            let bucket = shape.bucket(features.count());
            let handcrafted = handcrafted.extract(&pieces);
            let halves = [0, 1].map(|side| Half {
                layout,
                side,
                features: features.of(side),
                handcrafted,
                head: layout.heads + (2 * bucket + side) * layout.row,
            });
            let bias = shape.range(Tensor::OutputBiases).start + bucket;

            let mut sum = simd.splat_f32s(0.0);
            for (half, clipped) in halves.iter().zip(clipped.chunks_exact_mut(layout.row)) {
                for units in layout.parts() {
                    for_each_run!(units, |start, N| {
                        let part = half.forward::<S, N>(simd, weights, start, clipped);
                        sum = simd.add_f32s(sum, part);
                    });
                }
            }
            let output = simd.reduce_sum_f32s(sum) + self.model.parameters[bias];
            let prediction = sigmoid(LOGITS_PER_OUTPUT * output);
            let (loss, derivative) = sample.loss(prediction);
            total += f64::from(loss);

            // A bound that the net already meets teaches nothing.
            let Some(gradient) = self.gradient.as_deref_mut().filter(|_| derivative != 0.0) else {
                continue;
            };
            let slope = derivative * LOGITS_PER_OUTPUT * prediction * (1.0 - prediction);
            gradient[bias] += slope;
            let (gradient, _) = S::as_mut_simd_f32s(gradient);
            for (half, clipped) in halves.iter().zip(clipped.chunks_exact(layout.row)) {
                for units in layout.parts() {
                    for_each_run!(units, |start, N| {
                        half.backward::<S, N>(simd, weights, start, clipped, slope, gradient);
                    });
                }
            }
        }
        total
    }
}

/// Sizes and offsets within the parameters, counted in vectors.
#[derive(Clone, Copy)]
struct Layout {
    row: usize,
    heads: usize,
    handcrafted_row: usize,
    handcrafted: usize,
}

impl Layout {
    #[inline(always)]
    fn new<S: Simd>(shape: Shape) -> Self {
        let lanes = size_of::<S::f32s>() / size_of::<f32>();
        Self {
            row: shape.width / lanes,
            heads: shape.range(Tensor::OutputWeights).start / lanes,
            handcrafted_row: HANDCRAFTED_UNITS / lanes,
            handcrafted: shape.range(Tensor::HandcraftedWeights).start / lanes,
        }
    }

    /// The units that hand-crafted features feed, and the others. No run may cross from one to the other.
    #[inline(always)]
    fn parts(self) -> [Range<usize>; 2] {
        [0..self.handcrafted_row, self.handcrafted_row..self.row]
    }
}

/// One perspective's half of the net for one sample.
struct Half<'a> {
    layout: Layout,
    side: usize,
    features: &'a [u16],
    handcrafted: &'a [u16],
    head: usize,
}

impl Half<'_> {
    /// Where the weights are of each input that feeds the run at `start`.
    #[inline(always)]
    fn inputs(&self, start: usize) -> (impl Iterator<Item = usize>, impl Iterator<Item = usize>) {
        let Self { layout, side, .. } = *self;
        let handcrafted = if start < layout.handcrafted_row { self.handcrafted } else { &[] };
        (
            self.features.iter().map(move |&feature| usize::from(feature) * layout.row + start),
            handcrafted.iter().map(move |&row| {
                layout.handcrafted + (usize::from(row) ^ side) * layout.handcrafted_row + start
            }),
        )
    }

    /// Stores a run of clipped accumulators and returns their share of the output.
    #[inline(always)]
    fn forward<S: Simd, const N: usize>(
        &self,
        simd: S,
        weights: &[S::f32s],
        start: usize,
        clipped: &mut [S::f32s],
    ) -> S::f32s {
        let mut sums = *run::<_, N>(weights, BIAS_ROW * self.layout.row + start);
        let (features, handcrafted) = self.inputs(start);
        for input in features {
            add_run(simd, &mut sums, run(weights, input));
        }
        for input in handcrafted {
            add_run(simd, &mut sums, run(weights, input));
        }
        let (zero, one) = (simd.splat_f32s(0.0), simd.splat_f32s(1.0));
        let head = run::<_, N>(weights, self.head + start);
        let clipped = run_mut::<_, N>(clipped, start);
        let mut output = zero;
        for i in 0..N {
            clipped[i] = simd.min_f32s(simd.max_f32s(sums[i], zero), one);
            output = simd.mul_add_e_f32s(simd.mul_f32s(clipped[i], head[i]), clipped[i], output);
        }
        output
    }

    /// `slope` is the derivative of the loss with respect to the net's output.
    #[inline(always)]
    fn backward<S: Simd, const N: usize>(
        &self,
        simd: S,
        weights: &[S::f32s],
        start: usize,
        clipped: &[S::f32s],
        slope: f32,
        gradient: &mut [S::f32s],
    ) {
        let (zero, one) = (simd.splat_f32s(0.0), simd.splat_f32s(1.0));
        let clipped = run::<_, N>(clipped, start);
        let head = run::<_, N>(weights, self.head + start);
        let head_gradient = run_mut::<_, N>(gradient, self.head + start);
        let mut slopes = [zero; N];
        for i in 0..N {
            let scaled = simd.mul_f32s(clipped[i], simd.splat_f32s(slope));
            head_gradient[i] = simd.mul_add_e_f32s(scaled, clipped[i], head_gradient[i]);
            let unclipped = simd.mul_f32s(simd.add_f32s(scaled, scaled), head[i]);
            slopes[i] = simd.select_f32s(simd.less_than_f32s(clipped[i], one), unclipped, zero);
        }
        add_run(simd, run_mut(gradient, BIAS_ROW * self.layout.row + start), &slopes);
        let (features, handcrafted) = self.inputs(start);
        for input in features {
            add_run(simd, run_mut(gradient, input), &slopes);
        }
        for input in handcrafted {
            add_run(simd, run_mut(gradient, input), &slopes);
        }
    }
}

#[inline(always)]
fn add_run<S: Simd, const N: usize>(simd: S, sums: &mut [S::f32s; N], terms: &[S::f32s; N]) {
    for i in 0..N {
        sums[i] = simd.add_f32s(sums[i], terms[i]);
    }
}

#[inline(always)]
fn run<T, const N: usize>(vectors: &[T], start: usize) -> &[T; N] {
    vectors[start..start + N].try_into().expect("the slice has N elements")
}

#[inline(always)]
fn run_mut<T, const N: usize>(vectors: &mut [T], start: usize) -> &mut [T; N] {
    (&mut vectors[start..start + N]).try_into().expect("the slice has N elements")
}
