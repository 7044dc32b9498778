//! Static evaluation: the network that plays, and the piece-square tables that first taught it.

pub mod endings;
pub mod material_scale;
pub mod nnue;
mod tapered;
pub mod wdl;

use std::sync::Arc;
use std::{fmt, io};

use crate::chess::{DirtyPieces, Position};
use crate::score::{MAX_EVAL, Score};
use nnue::{Accumulators, Kernel, Network};

/// Which evaluation to use.
#[derive(Clone)]
pub enum Evaluation {
    Tables,
    Network(Arc<Network>),
}

impl Evaluation {
    /// The net inside the program. It can be bad only if the build was given a bad `EVALFILE`.
    pub fn embedded() -> io::Result<Self> {
        let network = Network::from_bytes(include_bytes!(env!("ROOKERY_NET")))
            .map_err(|cause| io::Error::other(format!("the embedded net is refused: {cause}")))?;
        Ok(Self::Network(Arc::new(network)))
    }

    /// Evaluates from scratch, for the side to move.
    pub fn evaluate(&self, position: &Position) -> Score {
        Evaluator::new(self.clone(), position).evaluate(position)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tables => f.write_str("piece-square tables"),
            Self::Network(network) => {
                write!(f, "net of width {}, {} kernel", network.width(), network.kernel().name())
            }
        }
    }
}

/// One thread's evaluation, which follows the search up and down its line.
pub struct Evaluator {
    /// `None` for the piece-square tables, which keep no state.
    accumulators: Option<Accumulators>,
}

impl Evaluator {
    pub fn new(evaluation: Evaluation, root: &Position) -> Self {
        match evaluation {
            Evaluation::Tables => Self { accumulators: None },
            Evaluation::Network(network) => {
                Self { accumulators: Some(Accumulators::new(network, root)) }
            }
        }
    }

    /// The instruction set that the net runs on.
    #[inline(always)]
    pub fn kernel(&self) -> Kernel {
        self.accumulators.as_ref().map_or(Kernel::Portable, Accumulators::kernel)
    }

    /// Makes `root` the position that later moves start from.
    pub fn set_root(&mut self, root: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.set_root(root);
        }
    }

    /// Follows a move to `position`. A null move changes no piece and needs no call.
    #[inline(always)]
    pub fn push(&mut self, dirty: &DirtyPieces, position: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(dirty, position);
        }
    }

    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// Evaluates the position that the moves so far have reached.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        let score = match &mut self.accumulators {
            Some(accumulators) => accumulators.evaluate(position),
            None => tapered::evaluate(position),
        };
        score.clamp(-MAX_EVAL, MAX_EVAL)
    }
}
