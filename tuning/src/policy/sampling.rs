//! Gathering samples during self-play.

use anyhow::Result;
use fastrand::Rng;
use parking_lot::Mutex;
use rookery::internals::chess::Game;
use rookery::internals::eval::Evaluation;
use rookery::internals::score::Score;
use rookery::internals::search::policy::PolicySample;
use rookery::internals::search::{Observer, SearchArgs};

use crate::play::opening::Opening;
use crate::play::player::Player;
use crate::play::{Rules, Schedule};
use crate::progress;

const MAX_PLIES: usize = 200;
const MAX_DEPTH: i32 = 7;
/// Beyond this the game is decided.
const MAX_SCORE: Score = 600;

/// Asks for a sample at a random few of the nodes where a quiet move has a chance.
struct Sampler {
    random: Rng,
    samples: Vec<PolicySample>,
    is_sampling: bool,
}

impl Observer for Sampler {
    fn iteration_started(&mut self, _: i32) {
        self.is_sampling = false;
    }

    fn wants_sample(&mut self, args: &SearchArgs, eval_over_alpha: Option<Score>) -> bool {
        // Deep nodes are few, so more of them are taken.
        let is_wanted = !self.is_sampling
            && !args.is_root()
            && args.excluded.is_none()
            && args.depth <= MAX_DEPTH
            && args.alpha.abs() <= MAX_SCORE
            && eval_over_alpha
                .is_none_or(|eval_over_alpha| eval_over_alpha + 240 + 40 * args.depth >= 0)
            && self.random.i32(0..96) < args.depth.min(4);
        self.is_sampling |= is_wanted;
        is_wanted
    }

    fn sampled(&mut self, sample: PolicySample) {
        self.is_sampling = false;
        if sample.moves.len() > 1 {
            self.samples.push(sample);
        }
    }
}

/// The samples of each game, in an order that depends only on the seed.
pub fn gather(
    evaluation: &Evaluation,
    rules: &Rules,
    games: usize,
    seed: u64,
) -> Result<Vec<Vec<PolicySample>>> {
    let bar = progress::bar("samples", games as u64);
    let gathered = Mutex::new(Vec::new());
    Schedule::run(seed, games, |schedule| {
        let mut player = Player::new(evaluation, rules)?;
        while let Some(mut random) = schedule.next() {
            let opening = Opening::random(rules, &mut player, &mut random);
            let place = random.u64(..);
            let mut sampler = Sampler { random, samples: Vec::new(), is_sampling: false };
            play(&mut player, Game::new(opening.start), &mut sampler);
            gathered.lock().push((place, sampler.samples));
            bar.inc(1);
        }
        Ok(())
    })?;
    let mut gathered = gathered.into_inner();
    gathered.sort_by_key(|&(place, _)| place);
    Ok(gathered.into_iter().map(|(_, samples)| samples).collect())
}

fn play(player: &mut Player, mut game: Game, sampler: &mut Sampler) {
    player.new_game();
    for _ in 0..MAX_PLIES {
        match player.think(&game, sampler) {
            Some((mv, score)) if score.abs() <= MAX_SCORE && game.outcome().is_none() => {
                game.play(mv);
            }
            _ => break,
        }
    }
}
