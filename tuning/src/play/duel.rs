//! A match in pairs of games, each side playing both colours of an opening.

use std::fmt;

use anyhow::Result;
use parking_lot::Mutex;
use rookery::internals::chess::Color;
use rookery::internals::eval::Evaluation;

use super::game::{Pace, play_game};
use super::opening::Opening;
use super::player::Player;
use super::{Rules, Schedule};
use crate::data::file::GameWriter;
use crate::progress;

pub struct Duel<'a> {
    pub challenger: &'a Evaluation,
    pub baseline: &'a Evaluation,
    pub rules: &'a Rules,
    pub pairs: usize,
    pub seed: u64,
}

impl Duel<'_> {
    pub fn run(&self, writer: Option<&GameWriter>) -> Result<Pentanomial> {
        let bar = progress::bar("duel", self.pairs as u64);
        let outcome = Mutex::new(Pentanomial::default());
        Schedule::run(self.seed, self.pairs, |schedule| {
            let mut players = [
                Player::new(self.challenger, self.rules)?,
                Player::new(self.baseline, self.rules)?,
            ];
            while let Some(mut rng) = schedule.next() {
                let opening = Opening::random(self.rules, &mut players[1], &mut rng);
                let first_mover = opening.start.side_to_move();
                let mut half_points = 0;
                for challenger in [first_mover, !first_mover] {
                    let game = play_game(&mut players, &opening, self.rules, Pace::Steady);
                    let white = game.result as usize;
                    half_points += if challenger == Color::White { white } else { 2 - white };
                    writer.map(|writer| writer.write(&game)).transpose()?;
                    players.reverse();
                }
                let mut outcome = outcome.lock();
                outcome.pairs[half_points] += 1;
                bar.set_message(outcome.to_string());
                bar.inc(1);
            }
            Ok(())
        })?;
        Ok(outcome.into_inner())
    }
}

/// The number of pairs in which the challenger took 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Pentanomial {
    pub pairs: [u32; 5],
}

impl Pentanomial {
    pub fn games(&self) -> u32 {
        2 * self.pairs.iter().sum::<u32>()
    }

    /// The challenger's lead, and half the width of its 95% interval.
    pub fn elo(&self) -> (f64, f64) {
        let (score, error) = self.score();
        let elo_per_score = 400.0 / (std::f64::consts::LN_10 * score * (1.0 - score));
        (400.0 * (score / (1.0 - score)).log10(), error * elo_per_score)
    }

    /// Whether all of the challenger's 95% interval is below the baseline.
    pub fn is_clear_loss(&self) -> bool {
        let (score, error) = self.score();
        score + error < 0.5
    }

    /// The challenger's share of the points, and half the width of its 95% interval.
    fn score(&self) -> (f64, f64) {
        // A trace of every outcome keeps a whitewash finite.
        let counts = self.pairs.map(|count| f64::from(count) + 0.01);
        let total: f64 = counts.iter().sum();
        let average = |value: &dyn Fn(f64) -> f64| {
            (0..5).map(|i| counts[i] * value(i as f64 / 4.0)).sum::<f64>() / total
        };
        let score = average(&|score| score);
        let deviation = (average(&|other| (other - score).powi(2)) / total).sqrt();
        (score, 1.96 * deviation)
    }
}

impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (elo, error) = self.elo();
        write!(f, "{:+} ±{error:.0} Elo in {} games", elo.round() as i32, self.games())
    }
}
