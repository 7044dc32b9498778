//! The motifs that the net is told of.

use rookery::internals::chess::{Bitboard, Color, Position};
use rookery::internals::eval::nnue::families::{FORKS, Family, SAFETY, SCREEN};
use rookery::internals::eval::nnue::{MOTIFS, Men, Tally};

use crate::support::{position, random_positions};

type Motifs = Vec<(Color, usize)>;

struct List(Motifs);

impl Tally for List {
    fn note(&mut self, owner: Color, motif: usize) {
        self.0.push((owner, motif));
    }
}

fn survey(men: Men) -> Motifs {
    let mut list = List(Vec::new());
    men.survey(&mut list);
    list.0.sort_by_key(|&(owner, motif)| (owner.index(), motif));
    list.0
}

pub fn motifs_of(position: &Position) -> Motifs {
    survey(Men::new(position))
}

fn transformed(men: Men, change: fn(u64) -> u64) -> Men {
    let change = |squares: Bitboard| Bitboard(change(squares.0));
    Men { by_kind: men.by_kind.map(change), by_color: men.by_color.map(change) }
}

#[test]
fn motifs_do_not_depend_on_the_wing_or_the_colour() {
    for position in random_positions(7, 20) {
        let (men, motifs) = (Men::new(&position), motifs_of(&position));
        let mirrored = transformed(men, |squares| squares.reverse_bits().swap_bytes());
        assert_eq!(survey(mirrored), motifs, "{}", position.to_fen());

        let mut swapped = transformed(men, u64::swap_bytes);
        swapped.by_color.reverse();
        let mut found: Motifs =
            survey(swapped).iter().map(|&(owner, motif)| (!owner, motif)).collect();
        found.sort_by_key(|&(owner, _)| owner.index());
        assert_eq!(found, motifs, "{}", position.to_fen());
    }
}

/// A game file can hold any of these.
#[test]
fn no_heap_of_pieces_gives_a_motif_out_of_range() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..5000 {
        let mut men = Men { by_kind: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2] };
        let kinds = random.usize(1..=6);
        for square in random.choose_multiple(0..64, 32) {
            men.by_kind[random.usize(..kinds)].0 |= 1 << square;
            men.by_color[random.usize(..2)].0 |= 1 << square;
        }
        assert!(survey(men).iter().all(|&(_, motif)| motif < MOTIFS));
    }
}

#[test]
fn only_a_passed_pawn_has_motifs_of_its_own() {
    let white_count =
        |fen| motifs_of(&position(fen)).iter().filter(|noted| noted.0 == Color::White).count();
    let stopped = white_count("7k/2p5/8/3P4/8/8/8/7K w");
    assert_eq!(white_count("7k/3p4/8/3P4/8/8/8/7K w"), stopped);
    assert_eq!(white_count("7k/1p6/8/3P4/8/8/8/7K w"), stopped + 4);
    assert_eq!(white_count("7k/8/8/2pP4/3P4/8/8/7K w"), stopped + 4);
}

/// White's motifs of one family.
fn whites<const N: usize>(family: Family<N>, fen: &str) -> Vec<usize> {
    let members = family.motif([0; N])..=family.motif([usize::MAX; N]);
    let motifs = motifs_of(&position(fen)).into_iter();
    motifs
        .filter(|noted| noted.0 == Color::White && members.contains(&noted.1))
        .map(|noted| noted.1)
        .collect()
}

#[test]
fn each_kind_of_fork_is_seen_unless_its_square_is_guarded() {
    for (kind, open, guarded) in [
        (0, "7k/8/8/8/1n6/8/8/R3R2K w", "7k/8/8/8/1n6/8/8/RB2R2K w"),
        (1, "7k/8/8/8/1n6/8/8/R3K3 w", "7k/8/8/8/1n6/8/8/RB2K3 w"),
        (2, "7k/8/1b6/8/8/8/7K/R5R1 w", "7k/8/1b6/8/8/4P3/7K/R5R1 w"),
        (3, "7k/8/8/3p4/8/2R1R3/8/7K w", "7k/8/8/3p4/8/2R1R3/4N3/7K w"),
        (4, "3q3k/8/8/8/N7/8/8/6K1 w", "3q3k/8/8/8/N7/1P6/8/6K1 w"),
        (5, "7k/r7/8/8/8/8/7P/4K2R w", "7k/r7/8/8/8/8/1B5P/4K2R b"),
    ] {
        let has_fork = |fen| (whites(FORKS, fen)[0] - FORKS.motif([0; 6])) >> (5 - kind) & 1 == 1;
        assert!(has_fork(open) && !has_fork(guarded), "{open}");
    }
}

#[test]
fn a_screen_is_one_man_before_a_target_that_is_worth_taking() {
    let pinned_knight = SCREEN.motif([0, 3, 1, 1, 0]);
    assert_eq!(whites(SCREEN, "7k/8/8/b7/8/2N5/8/4K3 w"), [pinned_knight]);
    assert!(whites(SCREEN, "7k/8/8/b7/8/2N5/3P4/4K3 w").is_empty());
    let discovery_on_queen = SCREEN.motif([1, 2, 0, 1, 0]);
    assert_eq!(whites(SCREEN, "3r3k/8/3n4/8/8/8/8/3QK3 w"), [discovery_on_queen]);
    assert!(whites(SCREEN, "3r3k/8/3n4/8/8/8/8/3RK3 w").is_empty());
}

#[test]
fn a_trapped_bishop_has_no_safe_move() {
    assert_eq!(whites(SAFETY, "2k4r/B1p5/1p6/8/8/8/8/4K3 w"), [SAFETY.motif([1, 0, 0, 0, 1])]);
    assert_eq!(whites(SAFETY, "2k4r/B1p5/8/8/8/8/8/4K3 w"), [SAFETY.motif([1, 3, 0, 0, 1])]);
}

/// Stored nets are fitted to exactly these motifs, so a change here needs a new format version.
#[test]
fn the_motifs_are_those_that_stored_nets_know() {
    let digest_of_first = |count| {
        let mut digest = crc32fast::Hasher::new();
        for fen in include_str!("../../src/benchmark/positions.fen").lines() {
            for (owner, motif) in motifs_of(&position(fen)) {
                if motif < count {
                    digest.update(&(2 * motif as u32 + owner as u32).to_le_bytes());
                }
            }
        }
        digest.finalize()
    };
    assert_eq!(digest_of_first(1071), 92_840_139, "version 2");
    assert_eq!((MOTIFS, digest_of_first(MOTIFS)), (2154, 1_028_909_073), "version 3");
}
