//! Games of one evaluation against itself.

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use parking_lot::Mutex;
use rookery::internals::eval::Evaluation;

use super::game::play_game;
use super::opening::Opening;
use super::player::Player;
use super::quick::QuickGames;
use super::tablebase::TablebaseLabels;
use super::{Rules, Schedule};
use crate::data::file::GameWriter;
use crate::data::record::{GameRecord, GameResult};
use crate::progress;

/// How much data some games hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameCounts {
    pub games: usize,
    pub draws: usize,
    pub plies: usize,
    pub inner_nodes: usize,
}

impl GameCounts {
    pub fn add(&mut self, game: &GameRecord) {
        self.games += 1;
        self.draws += usize::from(game.result == GameResult::Draw);
        self.plies += game.moves.len();
        self.inner_nodes += game.inner_nodes.len();
    }
}

impl fmt::Display for GameCounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { games, draws, plies, inner_nodes } = self;
        write!(f, "{games} games ({draws} drawn), {plies} plies, {inner_nodes} inner nodes")
    }
}

pub struct SelfPlay<'a> {
    pub evaluation: &'a Evaluation,
    pub rules: &'a Rules,
    pub quick: &'a QuickGames,
    pub labels: &'a TablebaseLabels,
    pub games: usize,
    /// No game starts after this.
    pub deadline: Option<Instant>,
    pub seed: u64,
}

impl SelfPlay<'_> {
    pub fn run(&self, writer: &GameWriter) -> Result<GameCounts> {
        let bar = progress::bar("self-play", self.games as u64);
        let counts = Mutex::new(GameCounts::default());
        let has_time = |_: &_| self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        Schedule::run(self.seed, self.games, |schedule| {
            let mut players =
                [Player::with_room_for(self.quick.max_nodes(), self.evaluation, self.rules)?];
            while let Some(mut rng) = schedule.next().filter(has_time) {
                let opening = Opening::random(self.rules, &mut players[0], &mut rng);
                let pace = self.quick.choose_pace(&mut rng);
                let mut game = play_game(&mut players, &opening, self.rules, pace);
                game.inner_nodes.extend(self.labels.draw(&mut rng));
                writer.write(&game)?;
                counts.lock().add(&game);
                bar.inc(1);
            }
            Ok(())
        })?;
        Ok(counts.into_inner())
    }
}
