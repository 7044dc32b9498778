//! Time management: the soft and hard limits of one move.

use std::time::Duration;

use super::{Clock, Limits};
use crate::params;
use crate::score::Score;

/// The time to notice a deadline and answer, kept back even if `Move Overhead` is zero.
const MIN_OVERHEAD: Duration = Duration::from_millis(2);
/// At most this share of the clock is kept back for later moves' overhead, which may never be needed.
const MAX_RESERVE: f64 = 0.75;
/// No move takes more than this share of the clock.
const MAX_SHARE: f64 = 0.75;

/// What the search has learnt about how hard the move is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Confidence {
    /// For how many iterations the best move has stayed the same.
    pub stability: u32,
    /// How far the score has fallen from its recent average.
    pub score_drop: Score,
    /// How far the score has fallen since the engine's last move.
    pub drop_since_last_move: Score,
    /// How often the best move has changed inside the iterations, each counting half as much as the next.
    pub best_move_changes: f64,
    /// The share of all nodes that went to the best move.
    pub best_move_share: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// No iteration starts after this, once scaled by confidence.
    soft: Option<Duration>,
    /// The search is cut off here.
    hard: Option<Duration>,
}

fn percent(value: i32) -> f64 {
    f64::from(value) / 100.0
}

impl Budget {
    pub fn new(limits: &Limits, overhead: Duration) -> Self {
        if limits.infinite {
            return Self::default();
        }
        let overhead = overhead.max(MIN_OVERHEAD);
        let shares = limits.clock.map(|clock| soft_and_hard_limits(clock, overhead));
        // An overhead that is meant for long games must not leave a short `movetime` with nothing.
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        Self {
            soft: shares.map(|(soft, _)| soft),
            hard: shares.map(|(_, hard)| hard).into_iter().chain(fixed).min(),
        }
    }

    /// Whether time that is saved now can be used on a later move.
    pub fn can_save_time(&self) -> bool {
        self.soft.is_some()
    }

    pub fn is_past_hard_limit(&self, elapsed: Duration) -> bool {
        self.hard.is_some_and(|hard| elapsed >= hard)
    }

    /// Whether to play the move rather than start another iteration.
    pub fn is_past_soft_limit(&self, elapsed: Duration, confidence: Confidence) -> bool {
        self.is_past_hard_limit(elapsed)
            || self.soft.is_some_and(|soft| elapsed >= soft.mul_f64(confidence.time_factor()))
    }
}

fn soft_and_hard_limits(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    // With no increment to fall back on, the clock must last for longer.
    let typical = if clock.increment > overhead {
        params::time_moves_left()
    } else {
        params::time_moves_left_without_increment()
    } as u32;
    let moves_left = clock.moves_to_go.map_or(typical, |moves| moves.clamp(1, typical));
    // Every later move pays whatever overhead the increment does not cover.
    let reserve = overhead.saturating_sub(clock.increment) * (moves_left - 1);
    let available = clock.remaining.saturating_sub(overhead);
    let available = available - reserve.min(available.mul_f64(MAX_RESERVE));

    let fair =
        available / moves_left + clock.increment.mul_f64(percent(params::time_increment_percent()));
    // With few moves to go, one long think must leave enough for the rest of them.
    let ceiling = available.mul_f64(MAX_SHARE.min(0.4 + 0.5 / f64::from(moves_left)));
    let hard = fair.mul_f64(percent(params::time_hard_percent())).min(ceiling);
    (fair.mul_f64(percent(params::time_soft_percent())).min(hard), hard)
}

impl Confidence {
    /// Best-move stability, score trend and node share each scale the soft limit.
    fn time_factor(self) -> f64 {
        let steady = (self.stability as i32).min(params::time_max_stability())
            * params::time_stability_step_percent();
        let stability = percent(params::time_unstable_percent() - steady);
        let changes = self.best_move_changes.min(params::time_max_changes().into());
        let stability = stability * (1.0 + changes * percent(params::time_per_change_percent()));
        let drop = self.score_drop * params::time_trend_permille()
            + self.drop_since_last_move * params::time_last_move_trend_permille();
        let trend = 1.0 + f64::from(drop) / 1000.0;
        let share = percent(params::time_share_base_percent())
            - percent(params::time_share_slope_percent()) * self.best_move_share;
        (stability
            * trend.clamp(
                percent(params::time_trend_min_percent()),
                percent(params::time_trend_max_percent()),
            )
            * share)
            .max(0.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);
    const ORDINARY: Confidence = Confidence {
        stability: 3,
        score_drop: 0,
        drop_since_last_move: 0,
        best_move_changes: 0.0,
        best_move_share: 0.6,
    };

    fn budget(clock: Clock) -> Budget {
        Budget::new(&Limits { clock: Some(clock), ..Limits::default() }, OVERHEAD)
    }

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let mut duration = || Duration::from_millis(random.u64(..1 << 50) >> random.u32(..52));
            let (remaining, increment) = (duration(), duration());
            let moves_to_go = random.bool().then(|| random.u32(0..60));
            let deadline = remaining.saturating_sub(OVERHEAD);
            assert!(
                budget(Clock { remaining, increment, moves_to_go }).is_past_hard_limit(deadline)
            );
        }
    }

    /// The moves made before the flag falls, if each overruns its soft limit a little and loses `lag`.
    fn moves_until_flag(mut clock: Clock, lag: Duration) -> u32 {
        let mut moves = 0;
        while clock.moves_to_go != Some(0) {
            let (soft, hard) = soft_and_hard_limits(clock, OVERHEAD);
            let spent = soft.mul_f64(1.25).min(hard) + lag;
            let Some(left) = clock.remaining.checked_sub(spent) else { break };
            clock.remaining = left;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            moves += 1;
        }
        moves
    }

    #[test]
    fn a_short_clock_lasts_through_a_long_game_with_lag() {
        let sudden_death = Clock { remaining: 100 * OVERHEAD, ..Clock::default() };
        assert!(moves_until_flag(sudden_death, OVERHEAD / 5) > 180);
        let period = Clock { remaining: 60 * OVERHEAD, moves_to_go: Some(40), ..sudden_death };
        assert_eq!(moves_until_flag(period, OVERHEAD), 40);
    }

    #[test]
    fn move_time_leaves_the_overhead_and_is_otherwise_used_in_full() {
        let move_time = Duration::from_millis(100);
        let limits = Limits { move_time: Some(move_time), ..Limits::default() };
        let budget = Budget::new(&limits, OVERHEAD);
        assert!(budget.is_past_hard_limit(move_time - OVERHEAD));
        assert!(!budget.is_past_soft_limit(move_time - OVERHEAD * 2, ORDINARY));
        assert!(!Budget::new(&limits, move_time).is_past_hard_limit(move_time / 3));
    }

    #[test]
    fn instability_a_falling_score_and_a_low_node_share_each_earn_more_time() {
        for unsure in [
            Confidence { stability: 0, ..ORDINARY },
            Confidence { score_drop: 40, ..ORDINARY },
            Confidence { drop_since_last_move: 40, ..ORDINARY },
            Confidence { best_move_changes: 1.5, ..ORDINARY },
            Confidence { best_move_share: 0.3, ..ORDINARY },
        ] {
            assert!(unsure.time_factor() > ORDINARY.time_factor(), "{unsure:?}");
        }
    }
}
