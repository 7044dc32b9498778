//! The feature transformer: sums the rows of the active inputs for one perspective, and clips them.

use std::ops::Range;

use pulp::Simd;
use rookery::internals::eval::nnue::Tensor;

use super::vectors;
use crate::trainer::model::Shape;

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

/// A sample's active inputs for one perspective.
pub struct Inputs<'a> {
    /// 0 for the side to move.
    pub side: usize,
    pub features: &'a [u16],
    pub handcrafted: &'a [u16],
}

/// Sizes and offsets within the parameters, counted in vectors.
#[derive(Clone, Copy)]
pub struct Transformer {
    row: usize,
    biases: usize,
    handcrafted_row: usize,
    handcrafted: usize,
}

impl Transformer {
    #[inline(always)]
    pub fn new<S: Simd>(shape: Shape) -> Self {
        Self {
            row: vectors::<S>(shape.width),
            biases: vectors::<S>(shape.range(Tensor::FeatureBiases).start),
            handcrafted_row: vectors::<S>(shape.handcrafted_units),
            handcrafted: vectors::<S>(shape.range(Tensor::HandcraftedWeights).start),
        }
    }

    /// Sets the perspective's half of `hidden`.
    #[inline(always)]
    pub fn forward<S: Simd>(
        self,
        simd: S,
        parameters: &[f32],
        inputs: &Inputs,
        hidden: &mut [S::f32s],
    ) {
        let (weights, _) = S::as_simd_f32s(parameters);
        let (zero, one) = (simd.splat_f32s(0.0), simd.splat_f32s(1.0));
        for units in self.parts() {
            for_each_run!(units, |start, N| {
                let mut sums = *run::<_, N>(weights, self.biases + start);
                let (features, handcrafted) = self.rows(inputs, start);
                for row in features {
                    add_run(simd, &mut sums, run(weights, row));
                }
                for row in handcrafted {
                    add_run(simd, &mut sums, run(weights, row));
                }
                let clipped = run_mut::<_, N>(hidden, inputs.side * self.row + start);
                for i in 0..N {
                    clipped[i] = simd.min_f32s(simd.max_f32s(sums[i], zero), one);
                }
            });
        }
    }

    #[inline(always)]
    pub fn backward<S: Simd>(
        self,
        simd: S,
        inputs: &Inputs,
        hidden: &[S::f32s],
        hidden_slopes: &[S::f32s],
        gradient: &mut [f32],
    ) {
        let (gradient, _) = S::as_mut_simd_f32s(gradient);
        let (zero, one) = (simd.splat_f32s(0.0), simd.splat_f32s(1.0));
        for units in self.parts() {
            for_each_run!(units, |start, N| {
                let clipped = run::<_, N>(hidden, inputs.side * self.row + start);
                let mut slopes = *run::<_, N>(hidden_slopes, inputs.side * self.row + start);
                for i in 0..N {
                    slopes[i] =
                        simd.select_f32s(simd.less_than_f32s(zero, clipped[i]), slopes[i], zero);
                    slopes[i] =
                        simd.select_f32s(simd.less_than_f32s(clipped[i], one), slopes[i], zero);
                }
                add_run(simd, run_mut(gradient, self.biases + start), &slopes);
                let (features, handcrafted) = self.rows(inputs, start);
                for row in features {
                    add_run(simd, run_mut(gradient, row), &slopes);
                }
                for row in handcrafted {
                    add_run(simd, run_mut(gradient, row), &slopes);
                }
            });
        }
    }

    /// The units that hand-crafted features feed, and the others. No run may cross from one to the other.
    #[inline(always)]
    fn parts(self) -> [Range<usize>; 2] {
        [0..self.handcrafted_row, self.handcrafted_row..self.row]
    }

    /// Where the weights are of each input that feeds the run at `start`.
    #[inline(always)]
    fn rows(
        self,
        inputs: &Inputs,
        start: usize,
    ) -> (impl Iterator<Item = usize>, impl Iterator<Item = usize>) {
        let Inputs { side, features, handcrafted } = *inputs;
        let handcrafted = if start < self.handcrafted_row { handcrafted } else { &[] };
        (
            features.iter().map(move |&feature| usize::from(feature) * self.row + start),
            handcrafted.iter().map(move |&row| {
                self.handcrafted + (usize::from(row) ^ side) * self.handcrafted_row + start
            }),
        )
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
