//! The motifs that the net is told of.

use rookery::internals::chess::{Bitboard, Color, Position};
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
    assert_eq!(white_count("7k/1p6/8/3P4/8/8/8/7K w"), stopped + 2);
    assert_eq!(white_count("7k/8/8/2pP4/3P4/8/8/7K w"), stopped + 2);
}

/// Stored nets are fitted to exactly these motifs, so a change here needs a new format version.
#[test]
fn the_motifs_are_those_of_version_2_nets() {
    let mut digest = crc32fast::Hasher::new();
    for fen in include_str!("../../src/benchmark/positions.fen").lines() {
        for (owner, motif) in motifs_of(&position(fen)) {
            digest.update(&(2 * motif as u32 + owner as u32).to_le_bytes());
        }
    }
    assert_eq!((MOTIFS, digest.finalize()), (1071, 92_840_139));
}
