//! The net's hand-crafted features.

use rookery::internals::chess::{Bitboard, Color, PieceSets, Position};
use rookery::internals::eval::nnue::groups::{
    DOUBLE_ATTACKS, EXCHANGE, FORKS, FeatureGroup, MOBILITY, NEXT_TARGETS, PIECE_SAFETY, X_RAY,
};
use rookery::internals::eval::nnue::{
    Extraction, FeatureSink, HANDCRAFTED_FEATURES, Kernel, NO_FEATURE,
};

use crate::support::{position, random_positions};

type Features = Vec<(Color, usize)>;

struct List(Features);

impl FeatureSink for List {
    fn add(&mut self, owner: Color, feature: usize) {
        self.0.extend((feature != NO_FEATURE).then_some((owner, feature)));
    }
}

/// Checks that every kernel finds the same.
fn sorted_features(pieces: PieceSets) -> Features {
    let extract = |kernel: Kernel| {
        let mut list = List(Vec::new());
        kernel.run(Extraction { pieces: &pieces, sink: &mut list });
        list.0.sort_by_key(|&(owner, feature)| (owner.index(), feature));
        list.0
    };
    let features = extract(Kernel::Portable);
    for kernel in Kernel::available().skip(1) {
        assert_eq!(extract(kernel), features, "{kernel:?}");
    }
    features
}

pub fn features_of(position: &Position) -> Features {
    sorted_features(PieceSets::new(position))
}

fn transformed(pieces: PieceSets, change: fn(u64) -> u64) -> PieceSets {
    let change = |squares: Bitboard| Bitboard(change(squares.0));
    PieceSets { by_kind: pieces.by_kind.map(change), by_color: pieces.by_color.map(change) }
}

#[test]
fn features_do_not_depend_on_the_wing_or_the_colour() {
    for position in random_positions(7, 20) {
        let (pieces, features) = (PieceSets::new(&position), features_of(&position));
        let mirrored = transformed(pieces, |squares| squares.reverse_bits().swap_bytes());
        assert_eq!(sorted_features(mirrored), features, "{}", position.to_fen());

        let mut swapped = transformed(pieces, u64::swap_bytes);
        swapped.by_color.reverse();
        let mut found: Features =
            sorted_features(swapped).iter().map(|&(owner, feature)| (!owner, feature)).collect();
        found.sort_by_key(|&(owner, _)| owner.index());
        assert_eq!(found, features, "{}", position.to_fen());
    }
}

/// A game file can hold any of these.
#[test]
fn any_heap_of_pieces_has_a_mobility_feature_for_each_non_pawn_piece() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..5000 {
        let mut pieces =
            PieceSets { by_kind: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2] };
        let kinds = random.usize(1..=6);
        for square in random.choose_multiple(0..64, 32) {
            pieces.by_kind[random.usize(..kinds)].0 |= 1 << square;
            pieces.by_color[random.usize(..2)].0 |= 1 << square;
        }
        let mobility = MOBILITY.feature([0; 4])..=MOBILITY.feature([usize::MAX; 4]);
        let found = sorted_features(pieces)
            .iter()
            .filter(|(_, feature)| mobility.contains(feature))
            .count();
        assert_eq!(found, pieces.by_kind[1..5].iter().map(|squares| squares.len()).sum::<usize>());
    }
}

#[test]
fn only_a_passed_pawn_has_features_of_its_own() {
    let white_count = |fen| {
        let all = features_of(&position(fen)).into_iter().filter(|noted| noted.0 == Color::White);
        all.count() - whites(EXCHANGE, fen).len()
    };
    let stopped = white_count("7k/2p5/8/3P4/8/8/8/7K w");
    assert_eq!(white_count("7k/3p4/8/3P4/8/8/8/7K w"), stopped);
    assert_eq!(white_count("7k/1p6/8/3P4/8/8/8/7K w"), stopped + 4);
    assert_eq!(white_count("7k/8/8/2pP4/3P4/8/8/7K w"), stopped + 4);
}

/// White's features of one group.
fn whites<const N: usize>(group: FeatureGroup<N>, fen: &str) -> Vec<usize> {
    let members = group.feature([0; N])..=group.feature([usize::MAX; N]);
    let features = features_of(&position(fen)).into_iter();
    features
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
        let has_fork = |fen| (whites(FORKS, fen)[0] - FORKS.feature([0; 6])) >> (5 - kind) & 1 == 1;
        assert!(has_fork(open) && !has_fork(guarded), "{open}");
    }
}

#[test]
fn an_x_ray_has_one_blocker_before_a_target_that_is_worth_taking() {
    let pinned_knight = X_RAY.feature([0, 3, 1, 1, 0]);
    assert_eq!(whites(X_RAY, "7k/8/8/b7/8/2N5/8/4K3 w"), [pinned_knight]);
    assert!(whites(X_RAY, "7k/8/8/b7/8/2N5/3P4/4K3 w").is_empty());
    let discovery_on_queen = X_RAY.feature([1, 2, 0, 1, 0]);
    assert_eq!(whites(X_RAY, "3r3k/8/3n4/8/8/8/8/3QK3 w"), [discovery_on_queen]);
    assert!(whites(X_RAY, "3r3k/8/3n4/8/8/8/8/3RK3 w").is_empty());
}

#[test]
fn a_trapped_bishop_has_no_safe_move() {
    assert_eq!(
        whites(PIECE_SAFETY, "2k4r/B1p5/1p6/8/8/8/8/4K3 w"),
        [PIECE_SAFETY.feature([1, 0, 0, 0, 1])]
    );
    assert_eq!(
        whites(PIECE_SAFETY, "2k4r/B1p5/8/8/8/8/8/4K3 w"),
        [PIECE_SAFETY.feature([1, 3, 0, 0, 1])]
    );
}

#[test]
fn an_exchange_counts_both_sides_men_and_those_that_could_join_in() {
    for (fen, counts) in [
        ("3r2k1/8/5n2/3P4/2P5/8/PP1R4/K7 w", [0, 1, 2, 2, 3, 0, 0]),
        ("2br2k1/8/5n2/3P4/2P5/8/PP1R4/K7 w", [0, 1, 2, 2, 3, 1, 0]),
        ("3r2k1/8/5n2/3P4/2P5/8/PP1R4/KN6 w", [0, 1, 2, 2, 3, 0, 1]),
        ("3r2k1/1b6/5n2/3P4/2P5/2N5/PP1R4/K7 w", [0, 2, 2, 3, 3, 0, 0]),
        ("6k1/8/2p5/3R4/8/8/PP6/K7 w", [2, 0, 3, 0, 0, 0, 1]),
    ] {
        assert_eq!(whites(EXCHANGE, fen), [EXCHANGE.feature(counts)], "{fen}");
    }
}

#[test]
fn squares_by_the_king_and_squares_to_check_from_are_contested() {
    let (pawn_by_king, back_rank) = ([4, 0, 1, 1, 0, 0, 0], [6, 0, 1, 0, 0, 0, 0]);
    assert_eq!(
        whites(EXCHANGE, "6k1/8/8/8/8/8/r4PPP/6K1 w"),
        [pawn_by_king, back_rank].map(|counts| EXCHANGE.feature(counts))
    );
    let empty_by_king = EXCHANGE.feature([5, 0, 2, 1, 0, 0, 0]);
    assert_eq!(whites(EXCHANGE, "6k1/8/b7/8/8/8/5PPP/6K1 w"), [empty_by_king]);
}

#[test]
fn a_loose_pawn_is_a_target_unless_the_square_to_attack_it_from_is_guarded() {
    let targets = |fen| whites(NEXT_TARGETS, fen);
    assert_eq!(targets("6k1/8/5n2/8/8/6P1/PP6/K7 w"), [NEXT_TARGETS.feature([1, 0, 0, 0])]);
    assert_eq!(targets("6k1/8/5n2/8/8/5BP1/PP6/K7 w"), [NEXT_TARGETS.feature([0; 4])]);
}

#[test]
fn double_attacks_count_loose_pawns() {
    for (fen, counts) in [
        ("6k1/8/5n2/8/8/2P3P1/8/K7 w", [1, 0, 0, 0, 0]),
        ("6k1/8/5n2/8/8/2PP2P1/8/K7 w", [0; 5]),
        ("3q2k1/8/8/8/P7/8/6PP/6K1 w", [0, 0, 0, 0, 2]),
    ] {
        assert_eq!(whites(DOUBLE_ATTACKS, fen), [DOUBLE_ATTACKS.feature(counts)], "{fen}");
    }
}

/// Stored nets are fitted to exactly these features, so a change here needs a new format version.
#[test]
fn the_features_are_those_that_stored_nets_know() {
    let digest_of_first = |count| {
        let mut digest = crc32fast::Hasher::new();
        for fen in include_str!("positions.fen").lines() {
            for (owner, feature) in features_of(&position(fen)) {
                if feature < count {
                    digest.update(&(2 * feature as u32 + owner as u32).to_le_bytes());
                }
            }
        }
        digest.finalize()
    };
    assert_eq!(digest_of_first(1071), 92_840_139, "version 2");
    assert_eq!(digest_of_first(2154), 1_028_909_073, "version 3");
    assert_eq!(
        (HANDCRAFTED_FEATURES, digest_of_first(HANDCRAFTED_FEATURES)),
        (7650, 1_260_719_173),
        "version 5"
    );
}
