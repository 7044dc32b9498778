//! The rules of chess, against published counts and an independent move generator.

use std::collections::BTreeSet;

use fastrand::Rng;
use rookery::internals::chess::{CastlingStyle, Color, Move, Outcome, Position, perft};

use crate::support::{KIWIPETE, game, position, random_positions, random_start};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn perft_matches_the_published_counts() {
    for (fen, depth, leaves) in [
        (START, 5, 4_865_609),
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672),
    ] {
        assert_eq!(perft(&position(fen), depth, &|| true), Some(leaves), "{fen}");
    }
}

#[test]
fn random_games_agree_with_cozy_chess() {
    let mut random = Rng::with_seed(1);
    for round in 0..600 {
        let (white, black) =
            if round % 2 == 0 { (518, 518) } else { (random.u32(..960), random.u32(..960)) };
        let mut ours = Position::chess960(white as usize, black as usize);
        let mut theirs = cozy_chess::Board::double_chess960_startpos(white, black);
        for _ in 0..200 {
            let mut expected = BTreeSet::new();
            theirs.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            let name = |mv: &Move| mv.to_uci(CastlingStyle::KingTakesRook);
            let moves = ours.legal_moves();
            assert_eq!(moves.iter().map(name).collect::<BTreeSet<_>>(), expected, "{theirs:#}");
            assert_eq!((moves.len(), ours.count_legal_moves()), (expected.len(), expected.len()));
            // Equality covers the key, so this also checks it against one made from scratch.
            assert_eq!(ours, position(&format!("{theirs:#}")));
            let Some(mv) = random.choice(moves).filter(|_| ours.halfmove_clock() < 100) else {
                break;
            };
            theirs.play(name(&mv).parse().unwrap());
            ours = ours.play(mv);
        }
    }
}

#[test]
fn exactly_the_legal_moves_are_accepted_among_all_encodings() {
    let is_special = |position: &Position| position.en_passant().is_some() || position.in_check();
    let positions = random_positions(2, 30);
    for (_, position) in
        positions.iter().enumerate().filter(|&(index, at)| index % 11 == 0 || is_special(at))
    {
        let encodings = (0..=u16::MAX).filter_map(Move::from_bits);
        let accepted: Vec<Move> = encodings.filter(|&mv| position.is_legal(mv)).collect();
        let mut legal = position.legal_moves().to_vec();
        legal.sort_by_key(|mv| mv.bits());
        assert_eq!(accepted, legal, "{}", position.to_fen());
    }
}

#[test]
fn fen_san_and_uci_read_back_what_they_write() {
    for at in random_positions(3, 25) {
        assert_eq!(position(&at.to_fen()), at);
        for mv in at.legal_moves() {
            assert_eq!(at.parse_san(&at.to_san(mv)), Some(mv), "{}", at.to_fen());
            for style in [CastlingStyle::Standard, CastlingStyle::KingTakesRook] {
                assert_eq!(at.parse_uci(&mv.to_uci(style)), Some(mv), "{}", at.to_fen());
            }
        }
    }
}

#[test]
fn san_says_no_more_than_it_must() {
    let at = position("8/1P6/6k1/Q2Q4/8/Q7/8/4K2R w K - 0 1");
    for (uci, san) in [
        ("a5c5", "Qa5c5"),
        ("d5c5", "Qdc5"),
        ("a3c5", "Q3c5"),
        ("b7b8n", "b8=N"),
        ("e1g1", "O-O"),
        ("h1g1", "Rg1+"),
    ] {
        assert_eq!(at.to_san(at.parse_uci(uci).unwrap()), san);
    }
    assert_eq!(at.parse_san("Qc5"), None);
    assert_eq!(at.parse_san("0-0"), at.parse_uci("e1g1"));
}

#[test]
fn rights_that_the_board_cannot_support_are_dropped() {
    for (given, kept) in [
        ("2b1k1nB/1p3p1p/n4b2/1NPp4/P7/8/2r1PPPP/R3KBNR b KQk - 0 14", "KQ -"),
        ("r3k2r/8/8/8/8/8/4K3/R6R w KQkq - 0 1", "kq -"),
        ("4k3/8/8/8/8/8/8/4K3 w HAha e6 0 1", "- -"),
        ("8/8/8/8/k2Pp2R/8/8/7K b - d3 0 1", "- -"),
        ("8/8/8/8/k2Pp3/8/8/7K b - d3 0 1", "- d3"),
    ] {
        assert_eq!(position(given).to_fen().split(' ').collect::<Vec<_>>()[2..4].join(" "), kept);
    }
}

#[test]
fn impossible_and_malformed_positions_are_refused_by_name() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/4K3 w", "one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "not to move"),
        ("7k/8/8/8/8/NNNNNNNN/PPPPPPPP/4K3 w", "White has more than 16 men"),
        ("7k/pppppppp/pppppppp/8/8/8/8/4K3 w", "Black has more than 16 men"),
        ("4k3/8/3N1N2/8/8/8/4R3/4K3 b", "more than two"),
        ("4k3/8/8/8/8/8/4K3 w", "7 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8"),
        ("4k3/8/8/8/8/8/8/4K3 x", "side to move"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "counter"),
    ] {
        let error = Position::from_fen(fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_colour_flip_mirrors_every_move_and_undoes_itself() {
    let flipped = position("r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 9").flipped();
    assert_eq!(flipped.to_fen(), "r3k2r/8/8/8/3Pp3/8/8/R3K2R b Qk d3 0 9");
    for at in random_positions(5, 20) {
        let flipped = at.flipped();
        assert_eq!(flipped.flipped(), at);
        assert_eq!(perft(&flipped, 2, &|| true), perft(&at, 2, &|| true), "{}", at.to_fen());
    }
}

#[test]
fn games_end_by_the_rules() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    let kings = "a4a5 h1g1 a5a4 g1h1 ".repeat(2);
    for (fen, moves, outcome) in [
        (START, shuffle, None),
        (START, &shuffle.repeat(2), Some(Outcome::Repetition)),
        ("8/8/8/8/k2Pp2R/8/8/7K b - d3", &kings, Some(Outcome::Repetition)),
        ("8/8/8/8/k2Pp3/8/8/7K b - d3", &kings, None),
        (
            "7k/8/6K1/8/8/8/8/R7 w - - 99 90",
            "a1a8",
            Some(Outcome::Checkmate { winner: Color::White }),
        ),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "a1a2", Some(Outcome::FiftyMoves)),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "", Some(Outcome::Stalemate)),
        ("5b1k/8/8/8/8/8/8/2B1K3 w", "", Some(Outcome::InsufficientMaterial)),
        ("4b2k/8/8/8/8/8/8/2B1K3 w", "", None),
        ("5n1k/8/8/8/8/8/8/2N1K3 w", "", None),
    ] {
        assert_eq!(game(fen, moves).outcome(), outcome, "{fen} {moves}");
    }
}

#[test]
fn a_repetition_is_foreseen_exactly_when_a_move_makes_one() {
    let mut random = Rng::with_seed(4);
    let mut foreseen = 0;
    for _ in 0..400 {
        // Without castling rights, every move of a piece can be taken back.
        let mut fields: Vec<String> =
            random_start(&mut random).to_fen().split(' ').map(str::to_owned).collect();
        fields[2] = "-".to_owned();
        let start = game(&fields.join(" "), "");
        let (mut key_history, mut at) = (start.key_history(), start.position().clone());
        while !key_history.is_repetition(&at) && at.fullmove_number() < 30 {
            let can_repeat = key_history.can_repeat(&at);
            key_history.push(&at);
            let moves = at.legal_moves();
            assert_eq!(can_repeat, moves.iter().any(|&mv| key_history.is_repetition(&at.play(mv))));
            foreseen += usize::from(can_repeat);
            let shuffles: Vec<_> = moves
                .iter()
                .map(|&mv| at.play(mv))
                .filter(|next| next.halfmove_clock() > 0)
                .collect();
            let Some(next) = random.choice(shuffles) else { break };
            at = next;
        }
    }
    assert!(foreseen > 100, "{foreseen}");
}
