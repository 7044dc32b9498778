//! One game between players.

use rookery::internals::chess::Game;
use rookery::internals::search::Unobserved;

use super::Rules;
use super::adjudication::Adjudicator;
use super::inner_nodes::Collector;
use super::opening::Opening;
use super::player::Player;
use crate::data::record::{GameRecord, ScoredMove};

/// How a game spends its nodes.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    /// Every move is searched alike, and recorded with its score and inner nodes.
    Steady,
    /// Only the studies' inner nodes are recorded. The play is too poor for its scores to teach.
    Quick {
        nodes: usize,
        first_study: usize,
        study_every: usize,
        study_nodes: usize,
        stop_men: usize,
    },
}

/// Plays one game. The players take turns, so a single one plays against itself.
pub fn play_game(
    players: &mut [Player],
    opening: &Opening,
    rules: &Rules,
    pace: Pace,
) -> GameRecord {
    players.iter_mut().for_each(Player::new_game);
    let mut game = Game::new(opening.start.clone());
    let mut adjudicator = Adjudicator::new(!opening.play_out, rules.win_score);
    if let Pace::Quick { stop_men, .. } = pace {
        adjudicator.stop_at(stop_men, &opening.start);
    }
    let mut collector = Collector::new(rules.inner_depth);
    let mut moves = Vec::new();
    let result = loop {
        if let Some(result) = adjudicator.result(&game) {
            break result;
        }
        collector.turn = moves.len() as u16;
        let player = &mut players[moves.len() % players.len()];
        let choice = match pace {
            Pace::Steady => player.think(&game, &mut collector),
            Pace::Quick { first_study, study_every, study_nodes, .. }
                if moves.len() % study_every == first_study =>
            {
                player.think_for(study_nodes, &game, &mut collector)
            }
            Pace::Quick { nodes, .. } => player.think_for(nodes, &game, &mut Unobserved),
        };
        let (mv, score) = choice.expect("the game is not over");
        adjudicator.note(game.position().side_to_move(), score);
        moves.push(ScoredMove::new(mv, matches!(pace, Pace::Steady).then_some(score)));
        game.play(mv);
    };
    GameRecord { start: opening.start.clone(), moves, result, inner_nodes: collector.nodes }
}
