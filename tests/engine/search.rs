//! What the search's scores and lines promise. The client checks every line that it is sent.

use fastrand::Rng;
use rookery::internals::chess::{Game, Outcome};
use rookery::internals::eval::Evaluation;
use rookery::internals::search::{Limits, SingleThreadSearch, Unobserved};

use crate::support::{Client, KIWIPETE, MIDDLEGAME, position, random_positions};

const MATE_IN_2: &str = "7k/8/8/5K2/8/8/8/R7 w - -";
const MATE_IN_3: &str = "7k/8/8/4K3/8/8/8/R7 w - -";

#[test]
fn a_line_ends_at_a_third_repetition_whose_first_visit_had_a_useless_en_passant_square() {
    let fen = "5kbq/3Q2n1/6p1/r3PpKn/2n5/8/8/q7 w - f6 7 4";
    let answer = Client::new().position(fen, "d7c8 f8f7 c8d7 f7f8 d7d8 f8f7 d8d7").go("depth 16");
    assert_eq!(
        (answer.best().score.as_str(), &answer.best().moves[..]),
        ("cp 0", &["f7f8".to_owned()][..])
    );
}

#[test]
fn mate_on_the_hundredth_half_move_is_mate() {
    let answer = Client::new()
        .position("4Q3/8/1p4pk/1PbB1p1p/7P/p3P1PK/P3qP2/8 w - - 99 88", "")
        .go("depth 8");
    assert_eq!((answer.best().mate(), answer.best_move.as_str()), (Some(1), "e8h8"));
}

#[test]
fn a_remembered_mate_does_not_outlast_the_fifty_move_limit() {
    let mut client = Client::new();
    for (clock, mate) in [(0, Some(3)), (96, None), (95, Some(3)), (97, None), (0, Some(3))] {
        let answer = client.position(&format!("{MATE_IN_3} {clock} 99"), "").go("depth 18");
        assert_eq!(answer.best().mate(), mate, "clock {clock}");
    }
}

#[test]
fn a_remembered_mate_does_not_run_through_a_third_repetition() {
    let mut client = Client::new();
    assert_eq!(client.position(MATE_IN_2, "").go("depth 14").best().mate(), Some(2));
    let history = "h8g8 g6f5 g8h8 f5g6 h8g8 g6f5 g8h8";
    let answer = client.position("7k/8/6K1/8/8/8/8/R7 b - - 0 1", history).go("depth 18");
    assert!(answer.best().mate() > Some(2), "{:?}", answer.best());
}

#[test]
fn a_position_seen_once_before_the_root_is_not_yet_a_draw() {
    let queen_down = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let mut client = Client::new();
    assert!(client.position(queen_down, "g1f3 g8f6 f3g1").go("depth 8").best().centipawns() < -200);
    let answer = client.position(queen_down, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1").go("depth 8");
    assert_eq!((answer.best().centipawns(), answer.best_move.as_str()), (0, "f6g8"));
}

#[test]
fn play_stays_sound_when_a_draw_could_be_claimed() {
    // The queen is attacked, and every move draws by the fifty-move rule.
    for clock in [99, 100, 150, 70_000] {
        let mut client = Client::new();
        let answer = client
            .position(&format!("6k1/5pp1/7p/2p5/3Q4/2p5/2P2PPP/6K1 w - - {clock} 200"), "")
            .go("depth 9 searchmoves d4b4 d4g4 d4e3 d4d2 d4f6 g1h1");
        assert!(["d4g4", "d4e3"].contains(&answer.best_move.as_str()), "{}", answer.best_move);
    }
}

#[test]
fn go_mate_stops_at_the_mate_with_any_threads_and_driver() {
    for (threads, driver) in
        [("1", "PVS"), ("4", "PVS"), ("1", "MTDf"), ("3", "MTDf"), ("2", "SSS")]
    {
        let mut client = Client::with(&[("Threads", threads), ("Driver", driver)]);
        let answer = client.position(MATE_IN_3, "").go("mate 3");
        assert_eq!((answer.best().mate(), answer.best_move.as_str()), (Some(3), "e5f6"));
    }
}

#[test]
fn lines_are_sound_in_random_positions_on_many_threads_over_a_tiny_table() {
    let mut client = Client::with(&[("Threads", "8"), ("Hash", "1"), ("UCI_Chess960", "true")]);
    let mut mates = 0;
    for (index, at) in random_positions(5, 20).iter().step_by(13).enumerate() {
        assert_eq!(client.set("Driver", ["PVS", "MTDf", "SSS"][index % 3]), None);
        let lines = 1 + index % 2 * 2;
        assert_eq!(client.set("MultiPV", &lines.to_string()), None);
        let answer = client.position(&at.to_fen(), "").go("nodes 12000");
        assert_eq!(answer.lines.len(), lines.min(at.count_legal_moves()));
        assert!(answer.lines.is_sorted_by_key(|line| -line.centipawns()));
        mates += answer.lines.iter().filter(|line| line.mate().is_some()).count();
    }
    assert!(mates >= 5, "{mates}");
}

#[test]
fn a_blocked_ending_is_searched_to_the_last_ply_on_every_thread() {
    let blocked = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
    let answer = Client::with(&[("Threads", "3")]).position(blocked, "").go("depth 999");
    assert_eq!((answer.best().depth, answer.best().centipawns()), (245, 0));
}

#[test]
fn one_thread_repeats_itself_after_a_new_game() {
    let mut client = Client::new();
    let [first, second] = [(); 2].map(|()| {
        client.position(KIWIPETE, "").go("depth 7");
        client.send("ucinewgame");
        let answer = client.position(MIDDLEGAME, "").go("depth 11");
        (answer.best().nodes, answer.best().moves.clone())
    });
    assert_eq!(first, second);
}

#[test]
fn contempt_scores_a_draw_against_the_engine_on_either_side() {
    let mut client = Client::with(&[("Contempt", "40")]);
    for moves in ["", "e1e2"] {
        let score =
            client.position("4k3/8/8/8/8/8/8/4K3 w", moves).go("depth 5").best().centipawns();
        assert!((-41..=-39).contains(&score), "{score}");
    }
}

#[test]
fn null_move_can_be_switched_off() {
    let nodes = |value| {
        Client::with(&[("NullMove", value)]).position(KIWIPETE, "").go("depth 11").best().nodes
    };
    assert_ne!(nodes("true"), nodes("false"));
}

#[test]
fn a_lower_rating_gives_away_more() {
    let positions = random_positions(6, 6);
    let mut judge = Client::new();
    let mut losses = ["600", "1600", "2600"].map(|elo| (Client::limited(elo, 1), 0));
    for at in positions.iter().filter(|at| at.fullmove_number() < 12 && at.count_legal_moves() > 5)
    {
        for (client, loss) in &mut losses {
            let answer = client.position(&at.to_fen(), "").go("movetime 100000");
            assert_eq!(answer.lines.len(), 1);
            let verdict = judge
                .position(&at.to_fen(), "")
                .go(&format!("depth 6 searchmoves {}", answer.best_move));
            *loss -= verdict.best().centipawns().clamp(-600, 600);
        }
    }
    let losses = losses.map(|(_, loss)| loss);
    assert!(losses[0] > losses[1] && losses[1] > losses[2], "{losses:?}");
}

#[test]
fn both_evaluations_mate_a_bare_king_with_a_rook_or_a_queen() {
    let limits = Limits { nodes: Some(30_000), ..Limits::default() };
    let mut random = Rng::with_seed(7);
    for evaluation in [Evaluation::Tables, Evaluation::embedded().unwrap()] {
        let mut solo = SingleThreadSearch::new(evaluation, 4).unwrap();
        for piece in ["R", "Q", "R", "Q"] {
            let gap = random.u8(1..7);
            let start = position(&format!("8/8/8/{gap}k{}/8/8/8/K6{piece} w", 7 - gap));
            let mut game = Game::new(start);
            while game.outcome().is_none() {
                game.play(solo.search(&game, &limits, &mut Unobserved).unwrap().first_move());
            }
            assert!(matches!(game.outcome(), Some(Outcome::Checkmate { .. })), "{game:?}");
        }
    }
}
