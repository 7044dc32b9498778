use std::collections::{BTreeMap, HashSet};

use rookery::internals::chess::{Game, Position};
use rookery::internals::eval::Evaluation;
use rookery::internals::score::Bound;
use rookery::internals::search::STACK_BYTES;
use rookery_tuning::data::record::GameRecord;
use rookery_tuning::play::duel::{Duel, Pentanomial};
use rookery_tuning::play::player::Player;
use rookery_tuning::trainer::model::{Model, Shape};

use crate::support::{flags, self_play};

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let play = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        pool.build().unwrap().install(|| self_play(5, seed, "--nodes 100 --varied-plies 2"))
    };
    assert!(play(1, 1) == play(3, 1));
    let starts: HashSet<_> =
        [play(2, 1), play(2, 2)].concat().iter().map(|game| game.start.key()).collect();
    assert_eq!(starts.len(), 10);
}

#[test]
fn inner_nodes_are_distinct_and_deep_enough() {
    for game in self_play(2, 3, "--nodes 500 --inner-depth 2") {
        let nodes = &game.inner_nodes;
        assert!(nodes.len() > game.moves.len());
        assert_eq!(nodes.iter().map(|node| node.board).collect::<HashSet<_>>().len(), nodes.len());
        assert_eq!(nodes.iter().map(|node| node.depth).min(), Some(2));
        for bound in [Bound::Exact, Bound::Lower, Bound::Upper] {
            assert!(nodes.iter().any(|node| node.bound == bound));
        }
    }
}

#[test]
fn a_quick_game_records_its_studies_and_no_scores() {
    let flags = "--nodes 100 --inner-depth 1 --quick 0.5 --quick-nodes 50 --study-every 5 --study-nodes 2000";
    let (steady, quick): (Vec<_>, Vec<_>) =
        self_play(12, 5, flags).into_iter().partition(|game| game.moves[0].has_score());
    assert!(steady.len() > 1 && quick.len() > 1);
    assert!(steady.iter().flat_map(|game| &game.moves).all(|mv| mv.has_score()));
    assert!(quick.iter().flat_map(|game| &game.moves).all(|mv| !mv.has_score()));

    let phases = |game: &GameRecord| -> HashSet<_> {
        game.inner_nodes.iter().map(|node| node.turn % 5).collect()
    };
    assert!(steady.iter().all(|game| phases(game).len() == 5));
    assert!(quick.iter().all(|game| phases(game).len() == 1));
    assert!(quick.iter().any(|game| phases(game) != phases(&quick[0])));

    let opening_depth = |game: &GameRecord| {
        game.inner_nodes.iter().filter(|node| node.turn < 10).map(|node| node.depth).max()
    };
    assert!(quick.iter().map(opening_depth).min() > steady.iter().map(opening_depth).max());
}

#[test]
fn only_games_that_are_played_out_always_reach_their_end() {
    let is_over = |record: &GameRecord| {
        let mut game = Game::new(record.start.clone());
        record.turns().unwrap().iter().for_each(|turn| game.play(turn.played));
        game.outcome().is_some()
    };
    assert!(self_play(12, 4, "--nodes 100 --play-out 1").iter().all(is_over));
    assert!(!self_play(12, 4, "--nodes 100 --play-out 0").iter().all(is_over));
}

#[test]
fn a_lower_win_score_cuts_the_same_games_shorter() {
    let plies_by_start = |score: i32| -> BTreeMap<_, _> {
        let games = self_play(8, 6, &format!("--nodes 100 --play-out 0 --win-score {score}"));
        games.iter().map(|game| (game.start.key(), game.moves.len())).collect()
    };
    let (short, long) = (plies_by_start(150), plies_by_start(900));
    assert!(short.iter().all(|(start, &plies)| plies <= long[start]));
    assert!(short != long);
}

#[test]
fn only_adjudicated_quick_games_stop_at_a_count_of_men() {
    let fewest_men = |flags: &str| {
        let games = self_play(6, 9, &format!("--nodes 100 --study-nodes 100 {flags}"));
        let turns = games.iter().flat_map(|game| game.turns().unwrap());
        turns.map(|turn| turn.position.occupied().len()).min().unwrap()
    };
    assert_eq!(fewest_men("--stop-men 24 --quick 1 --play-out 0"), 25);
    assert!(fewest_men("--stop-men 24 --quick 1 --play-out 1") < 24);
    assert!(fewest_men("--stop-men 24 --quick 0 --play-out 0") < 24);
    assert!(fewest_men("--stop-men 32 --quick 1 --play-out 0") < 24);
}

#[test]
fn varied_plies_lead_to_distinct_openings() {
    let games = self_play(10, 7, "--nodes 50 --chess960 0 --random-plies 0 --varied-plies 10");
    assert_eq!(games.iter().map(|game| game.start.key()).collect::<HashSet<_>>().len(), 10);
    assert!(games.iter().all(|game| game.start.fullmove_number() == 6));
}

#[test]
fn plausible_moves_are_several_unless_one_stands_out() {
    let mut player = Player::new(&Evaluation::Tables, &flags("")).unwrap();
    assert!(player.plausible_moves(&Game::new(Position::start())).len() > 2);
    let queen_hangs = Position::from_fen("4k3/pp6/8/3q4/4P3/8/PP6/R3K3 w").unwrap();
    let capture = queen_hangs.parse_san("exd5").unwrap();
    assert_eq!(player.plausible_moves(&Game::new(queen_hangs)), [capture]);
    let stalemate = Position::from_fen("k7/2Q5/8/8/8/8/8/4K3 b").unwrap();
    assert_eq!(player.plausible_moves(&Game::new(stalemate)), []);
}

#[test]
fn a_study_gets_the_table_that_its_nodes_need() {
    let studies = "--quick 1 --study-every 40 --study-nodes 60000 --win-score 200 --random-plies 0";
    let play = |nodes: usize| self_play(1, 8, &format!("{studies} --chess960 0 --nodes {nodes}"));
    assert!(play(10) == play(60_000));
}

#[test]
fn a_duel_finds_the_stronger_side_and_is_level_between_equals() {
    let blind = Model::untrained(Shape::plain(32, 1), &mut fastrand::Rng::with_seed(1));
    let blind = Evaluation::Network(blind.quantised().unwrap().into());
    let against = |baseline| {
        let rules = &flags("--nodes 100");
        Duel { challenger: &Evaluation::Tables, baseline, rules, pairs: 8, seed: 1 }
            .run(None)
            .unwrap()
    };
    assert_eq!(against(&Evaluation::Tables).pairs, [0, 0, 8, 0, 0]);
    assert!(against(&blind).elo().0 > 200.0);
}

#[test]
fn elo_and_its_error_follow_from_the_pairs() {
    // The mean score is 0.6, and a pair's variance is 0.065.
    assert_eq!(Pentanomial { pairs: [0, 20, 40, 20, 20] }.to_string(), "+70 ±36 Elo in 200 games");
    let whitewash = Pentanomial { pairs: [50, 0, 0, 0, 0] };
    assert!(whitewash.is_clear_loss() && whitewash.elo().0.is_finite());
    assert!(!Pentanomial { pairs: [5, 12, 20, 10, 3] }.is_clear_loss());
    assert!(!Pentanomial::default().is_clear_loss());
}
