//! Gathering lessons during self-play.

use anyhow::Result;
use fastrand::Rng;
use parking_lot::Mutex;
use rookery::internals::chess::Game;
use rookery::internals::eval::Evaluation;
use rookery::internals::score::Score;
use rookery::internals::search::prior::Lesson;
use rookery::internals::search::{Observer, Task};

use crate::play::opening::Opening;
use crate::play::player::Player;
use crate::play::{Rules, Schedule};
use crate::progress;

const MOST_PLIES: usize = 200;
const MOST_DEPTH: i32 = 7;
/// Beyond this the game is decided.
const MOST_SCORE: Score = 600;

/// Asks for a lesson at a random few of the nodes where a quiet move has a chance.
struct Pupil {
    random: Rng,
    lessons: Vec<Lesson>,
    is_in_lesson: bool,
}

impl Observer for Pupil {
    fn iteration_started(&mut self, _: i32) {
        self.is_in_lesson = false;
    }

    fn wants_lesson(&mut self, task: &Task, lead: Option<Score>) -> bool {
        // Deep nodes are few, so more of them are taken.
        let is_wanted = !self.is_in_lesson
            && !task.is_root()
            && task.excluded.is_none()
            && task.depth <= MOST_DEPTH
            && task.alpha.abs() <= MOST_SCORE
            && lead.is_none_or(|lead| lead + 240 + 40 * task.depth >= 0)
            && self.random.i32(0..96) < task.depth.min(4);
        self.is_in_lesson |= is_wanted;
        is_wanted
    }

    fn taught(&mut self, lesson: Lesson) {
        self.is_in_lesson = false;
        if lesson.trials.len() > 1 {
            self.lessons.push(lesson);
        }
    }
}

/// The lessons of each game, in an order that depends only on the seed.
pub fn gather(
    evaluation: &Evaluation,
    rules: &Rules,
    games: usize,
    seed: u64,
) -> Result<Vec<Vec<Lesson>>> {
    let bar = progress::bar("lessons", games as u64);
    let gathered = Mutex::new(Vec::new());
    Schedule::run(seed, games, |schedule| {
        let mut player = Player::new(evaluation, rules)?;
        while let Some(mut random) = schedule.next() {
            let opening = Opening::random(rules, &mut player, &mut random);
            let place = random.u64(..);
            let mut pupil = Pupil { random, lessons: Vec::new(), is_in_lesson: false };
            play(&mut player, Game::new(opening.start), &mut pupil);
            gathered.lock().push((place, pupil.lessons));
            bar.inc(1);
        }
        Ok(())
    })?;
    let mut gathered = gathered.into_inner();
    gathered.sort_by_key(|&(place, _)| place);
    Ok(gathered.into_iter().map(|(_, lessons)| lessons).collect())
}

fn play(player: &mut Player, mut game: Game, pupil: &mut Pupil) {
    player.new_game();
    for _ in 0..MOST_PLIES {
        match player.think(&game, pupil) {
            Some((mv, score)) if score.abs() <= MOST_SCORE && game.outcome().is_none() => {
                game.play(mv);
            }
            _ => break,
        }
    }
}
