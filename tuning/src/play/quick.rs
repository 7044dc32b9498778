//! Quick games, which stop to study a position only now and then.
//!
//! Neighbouring positions teach nearly the same, so a net learns more from a few searches in each
//! of many games than from all the searches of a few.

use clap::Args;
use fastrand::Rng;

use super::game::Pace;
use crate::arguments::{count, share};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Quick games")]
pub struct QuickGames {
    /// The share of self-play games that are quick; they teach only by the inner nodes of their studies
    #[arg(long, default_value_t = 0.0, value_parser = share, value_name = "SHARE")]
    quick: f64,
    /// Nodes for a move of a quick game
    #[arg(long, default_value_t = 150, value_parser = count, value_name = "NODES")]
    quick_nodes: usize,
    /// Plies from one study to the next
    #[arg(long, default_value_t = 17, value_parser = count, value_name = "PLIES")]
    study_every: usize,
    /// Nodes for a study
    #[arg(long, default_value_t = 4000, value_parser = count, value_name = "NODES")]
    study_nodes: usize,
    /// A quick game that is not played out is adjudicated as soon as it falls to this many men
    #[arg(long, default_value_t = 0, value_name = "MEN")]
    stop_men: usize,
}

impl QuickGames {
    /// The nodes of the longest search in a quick game, if any is played.
    pub fn max_nodes(&self) -> usize {
        if self.quick > 0.0 { self.study_nodes.max(self.quick_nodes) } else { 0 }
    }

    pub fn choose_pace(&self, rng: &mut Rng) -> Pace {
        if rng.f64() >= self.quick {
            return Pace::Steady;
        }
        Pace::Quick {
            nodes: self.quick_nodes,
            first_study: rng.usize(..self.study_every),
            study_every: self.study_every,
            study_nodes: self.study_nodes,
            stop_men: self.stop_men,
        }
    }
}
