//! How hand-crafted features are numbered. Nets depend on this and on how each is found, so any change needs a new
//! version of their format. New groups go last, where older nets have zeros.

use super::boards::Boards;
use super::counts::Counts;
use crate::eval::nnue::simd::Vector;

/// One feature for each combination of `N` small counts.
#[derive(Clone, Copy)]
pub struct FeatureGroup<const N: usize> {
    first: usize,
    sizes: [usize; N],
    /// What one more of each count adds to the feature's number.
    strides: [usize; N],
}

impl<const N: usize> FeatureGroup<N> {
    const fn new(first: usize, sizes: [usize; N]) -> Self {
        let (mut strides, mut index) = ([1; N], N - 1);
        while index > 0 {
            strides[index - 1] = strides[index] * sizes[index];
            index -= 1;
        }
        Self { first, sizes, strides }
    }

    /// A count that is too large is clamped.
    #[inline(always)]
    pub fn feature(self, counts: [usize; N]) -> usize {
        let step = |index: usize| counts[index].min(self.sizes[index] - 1) * self.strides[index];
        self.first + (0..N).map(step).sum::<usize>()
    }

    /// As `feature`, in each lane.
    #[inline(always)]
    pub fn features<V: Vector>(self, mut counts: [Counts<V>; N]) -> Counts<V> {
        for (index, count) in counts.iter_mut().enumerate() {
            *count = count.at_most(self.sizes[index] - 1);
        }
        self.of_small_counts(counts)
    }

    /// As `features`, for counts that cannot be too large.
    #[inline(always)]
    pub fn of_small_counts<V: Vector>(self, counts: [Counts<V>; N]) -> Counts<V> {
        let mut features = counts[0].all(self.first);
        for (index, &count) in counts.iter().enumerate() {
            features = features + count * self.strides[index];
        }
        features
    }

    /// The features whose counts are the sizes of these sets.
    #[inline(always)]
    pub fn of_sizes<V: Vector>(self, sets: [Boards<V>; N]) -> Counts<V> {
        let mut features = sets[0].any().all(self.first);
        for (index, set) in sets.iter().enumerate() {
            features = features + set.len_up_to(self.sizes[index] - 1) * self.strides[index];
        }
        features
    }

    const fn end(self) -> usize {
        self.first + self.sizes[0] * self.strides[0]
    }

    const fn followed_by<const M: usize>(self, sizes: [usize; M]) -> FeatureGroup<M> {
        FeatureGroup::new(self.end(), sizes)
    }
}

// Each comment lists a group's counts in order. "Piece" means a knight, bishop, rook or queen, and
// "rank" a passed pawn's steps from its home rank.

/// Per piece: kind; on an outpost or open file; attacks the king zone; moves.
pub const MOBILITY: FeatureGroup<4> = FeatureGroup::new(0, [4, 2, 2, 16]);
/// Own queens; rooks; minors; pawns that can be taken with gain.
pub const THREATS: FeatureGroup<4> = MOBILITY.followed_by([2, 2, 3, 3]);
/// Own pieces that are outnumbered; attacked; undefended; open to a pawn push.
pub const TENSION: FeatureGroup<4> = THREATS.followed_by([3, 3, 3, 2]);
/// Enemy queens; king ring squares that are attacked; attacked twice; weak.
pub const KING_RING: FeatureGroup<4> = TENSION.followed_by([2, 6, 3, 3]);
/// The enemy's safe checks by knight; bishop; rook; queen. The king's flight squares.
pub const SAFE_CHECKS: FeatureGroup<5> = KING_RING.followed_by([2, 2, 2, 2, 4]);
/// Files at the king with no own pawn; own pawns near it.
pub const SHELTER: FeatureGroup<2> = SAFE_CHECKS.followed_by([3, 4]);
/// Per passed pawn: rank; stop square opposed; stop square supported; pawn defended.
pub const PASSER: FeatureGroup<4> = SHELTER.followed_by([6, 2, 2, 2]);
/// Per passed pawn: rank; how much nearer its king is than the enemy's, plus four.
pub const PASSER_KINGS: FeatureGroup<2> = PASSER.followed_by([6, 9]);
/// Isolated pawns; doubled pawns; pairs of connected pawns.
pub const PAWN_STRUCTURE: FeatureGroup<3> = PASSER_KINGS.followed_by([4, 2, 5]);
/// Pawns on the colour of a lone bishop; pairs of squares held in the enemy's half.
pub const SPACE: FeatureGroup<2> = PAWN_STRUCTURE.followed_by([6, 9]);
/// Opposite-coloured bishops (1) or the bishop pair (2); pieces; pawns.
pub const MATERIAL: FeatureGroup<3> = SPACE.followed_by([3, 5, 8]);
/// The surplus of minors; rooks; queens; pawns, each counted from the middle of its range.
pub const IMBALANCE: FeatureGroup<4> = MATERIAL.followed_by([5, 3, 3, 5]);
/// Per piece: kind; safe moves; attacked by a pawn push (1), anything (2) or a lesser piece (3);
/// defended (1) firmly (2); in the enemy's half.
pub const PIECE_SAFETY: FeatureGroup<5> = IMBALANCE.followed_by([4, 4, 4, 3, 2]);
/// Per kind of piece: kind; attacks a weak pawn; a knight; a bishop; a rook; a queen.
pub const TARGETS: FeatureGroup<6> = PIECE_SAFETY.followed_by([4, 2, 2, 2, 2, 2]);
/// The enemy's forks by a knight; a checking knight; a bishop or rook; a pawn; a checking queen. Skewers.
pub const FORKS: FeatureGroup<6> = TARGETS.followed_by([2; 6]);
/// The enemy's safe moves that would attack: our queen by a knight; our queen by a slider; a rook or
/// a loose piece by a minor; a loose piece by a rook; a loose piece by the queen.
pub const NEXT_THREATS: FeatureGroup<5> = FORKS.followed_by([2, 2, 3, 2, 2]);
/// Per pin, skewer or discovered attack: the enemy slider's kind; the target's value; the blocker is
/// ours; the blocker's value; the blocker is attacked again (1), and by a pawn (2).
pub const X_RAY: FeatureGroup<5> = NEXT_THREATS.followed_by([3, 4, 2, 4, 3]);
/// Outposts that enemy knights can reach; free squares on our first two ranks for a rook; for the queen.
pub const ENTRY_SQUARES: FeatureGroup<3> = X_RAY.followed_by([3, 3, 3]);
/// Per passed pawn: rank; enemy squares on its path; an own rook behind it; an enemy rook behind it.
pub const PASSER_PATH: FeatureGroup<4> = ENTRY_SQUARES.followed_by([6, 3, 2, 2]);
/// Per passed pawn: rank; enemy pieces; the enemy king is on its path; how far that king is outside
/// its square.
pub const PASSER_RACE: FeatureGroup<4> = PASSER_PATH.followed_by([6, 2, 2, 3]);
/// Per contested square: the stake; attackers beyond one; how cheap the cheapest is; defenders; how
/// cheap the cheapest is; the enemy can attack it again; we can defend it again. The stake is a pawn,
/// minor, rook, queen, pawn by the king, empty square by the king, or other square to check from.
pub const EXCHANGE: FeatureGroup<7> = PASSER_RACE.followed_by([7, 3, 4, 4, 4, 2, 2]);
/// What a safe enemy move could attack: undefended pawns; loose pieces; a square that only the king
/// holds, with the queen joining in; the same with the queen there already.
pub const NEXT_TARGETS: FeatureGroup<4> = EXCHANGE.followed_by([4, 3, 2, 2]);
/// The enemy's double attacks on weak men by a knight; a bishop or rook; a checking one; the queen; a
/// checking queen.
pub const DOUBLE_ATTACKS: FeatureGroup<5> = NEXT_TARGETS.followed_by([2, 2, 2, 3, 3]);

pub const VERSION_2_FEATURES: usize = IMBALANCE.end();
pub const VERSION_4_FEATURES: usize = PASSER_RACE.end();
pub const HANDCRAFTED_FEATURES: usize = DOUBLE_ATTACKS.end();
/// Stands for the feature of a piece that is not there.
pub const NO_FEATURE: usize = (HANDCRAFTED_FEATURES + 1).next_power_of_two() - 1;
