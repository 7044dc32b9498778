//! The forward and backward pass over a batch, on the widest vectors that the CPU has.

use pulp::{Arch, Simd, WithSimd};

use super::features::{HandcraftedRows, PieceSquareFeatures};
use super::layers::{Head, Inputs, Output, Transformer, vectors};
use super::model::{Model, Parameters};
use super::sample::{LOGITS_PER_OUTPUT, Sample, sigmoid};

/// Adds the gradient of the samples' summed loss to `gradient`, and returns that loss.
pub fn accumulate_gradient(model: &Model, samples: &[Sample], gradient: &mut Parameters) -> f64 {
    Arch::new().dispatch(Pass { model, samples, gradient: Some(gradient), logits: None })
}

/// The samples' summed loss.
pub fn loss(model: &Model, samples: &[Sample]) -> f64 {
    Arch::new().dispatch(Pass { model, samples, gradient: None, logits: None })
}

/// The model's prediction for each sample, before the sigmoid.
pub fn logits(model: &Model, samples: &[Sample]) -> Vec<f32> {
    let mut logits = Vec::with_capacity(samples.len());
    Arch::new().dispatch(Pass { model, samples, gradient: None, logits: Some(&mut logits) });
    logits
}

struct Pass<'a> {
    model: &'a Model,
    samples: &'a [Sample],
    gradient: Option<&'a mut Parameters>,
    logits: Option<&'a mut Vec<f32>>,
}

impl WithSimd for Pass<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) -> f64 {
        let (shape, parameters) = (self.model.shape, &self.model.parameters[..]);
        let transformer = Transformer::new::<S>(shape);
        let outputs: Vec<_> = (0..shape.buckets).map(|bucket| Output::new(shape, bucket)).collect();
        let mut head = Head::new(simd, shape);
        let hidden = &mut vec![simd.splat_f32s(0.0); vectors::<S>(2 * shape.width)];
        let hidden_slopes = &mut hidden.clone();
        let mut handcrafted = HandcraftedRows::default();
        let mut total = 0.0;
        for sample in self.samples {
            let pieces = sample.board.piece_sets();
            let features = PieceSquareFeatures::new(&pieces, shape.king_buckets);
            let handcrafted = handcrafted.extract(&pieces);
            let sides =
                [0, 1].map(|side| Inputs { side, features: features.of(side), handcrafted });
            let bucket = shape.bucket(features.count());

            for inputs in &sides {
                transformer.forward(simd, parameters, inputs, hidden);
            }
            let mut output = outputs[bucket].forward(simd, parameters, hidden);
            if let Some(head) = &mut head {
                output += head.forward(simd, parameters, hidden, bucket);
            }
            let logit = LOGITS_PER_OUTPUT * output;
            if let Some(logits) = &mut self.logits {
                logits.push(logit);
            }
            let prediction = sigmoid(logit);
            let (loss, derivative) = sample.loss(prediction);
            total += f64::from(loss);

            // A bound that the net already meets teaches nothing.
            let Some(gradient) = self.gradient.as_deref_mut().filter(|_| derivative != 0.0) else {
                continue;
            };
            let slope = derivative * LOGITS_PER_OUTPUT * prediction * (1.0 - prediction);
            outputs[bucket].backward(simd, parameters, hidden, slope, gradient, hidden_slopes);
            if let Some(head) = &mut head {
                head.backward(simd, parameters, hidden, slope, gradient, hidden_slopes);
            }
            for inputs in &sides {
                transformer.backward(simd, inputs, hidden, hidden_slopes, gradient);
            }
        }
        total
    }
}
