//! Every tunable number, one line each: `name = default, least..=most, SPSA step`.
//!
//! They are constants, except that the `tune` feature makes each a UCI option. Margins are in the
//! evaluation's units, exchange thresholds have a pawn at 100, reductions are in 1024ths of a ply, and
//! log-odds in 1024ths of a nat.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

#[cfg(feature = "tune")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    pub step: i32,
    value: &'static AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// OpenBench's SPSA input: name, type, value, least, most, final step and final rate.
#[cfg(feature = "tune")]
pub fn spsa_input() -> String {
    let line = |Tunable { name, default, range, step, .. }: &Tunable| {
        format!("{name}, int, {default}, {}, {}, {step}, 0.002", range.start(), range.end())
    };
    TUNABLES.iter().map(line).collect::<Vec<_>>().join("\n")
}

macro_rules! tunables {
    ($($name:ident = $default:literal, $least:literal..=$most:literal, $step:literal;)*) => {
        $(
            const _: () = assert!($least <= $default && $default <= $most);

            #[inline(always)]
            pub fn $name() -> i32 {
                cfg_select! {
                    feature = "tune" => values::$name.load(Relaxed),
                    _ => $default,
                }
            }
        )*

        #[cfg(feature = "tune")]
        #[allow(non_upper_case_globals)]
        mod values {
            $(pub static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        #[cfg(feature = "tune")]
        pub static TUNABLES: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            default: $default,
            range: $least..=$most,
            step: $step,
            value: &values::$name,
        }),*];
    };
}

tunables! {
    aspiration_window = 19, 4..=60, 3;
    aspiration_growth_percent = 45, 15..=120, 8;

    razor_base = 220, 50..=700, 40;
    razor_per_depth_squared = 175, 50..=500, 30;
    reverse_futility_depth = 11, 4..=16, 1;
    reverse_futility_per_depth = 54, 20..=200, 8;
    reverse_futility_improving = 50, 0..=200, 10;
    reverse_futility_floor = 22, 0..=100, 6;
    reverse_futility_calm = 30, 0..=100, 6;
    reverse_futility_no_windfall = 20, 0..=100, 6;
    null_move_base_margin = 80, 0..=400, 20;
    null_move_margin_per_depth = 14, 0..=50, 3;
    null_move_reduction = 4400, 2000..=7000, 300;
    null_move_reduction_per_depth = 320, 100..=600, 30;
    null_move_surplus_per_ply = 210, 80..=500, 25;
    probcut_margin = 210, 80..=500, 20;
    probcut_improving = 55, 0..=150, 10;
    hindsight_reduce_margin = 75, 0..=400, 20;

    late_move_base = 6800, 1000..=12000, 400;
    late_move_per_depth_squared = 1150, 400..=2000, 100;
    shortfall_base = 2000, 500..=6000, 300;
    shortfall_per_depth = 1000, 200..=3000, 150;
    futility_unseen = 130, 20..=400, 20;
    futility_per_nat = 40, 0..=150, 8;
    futility_base = 110, 20..=400, 18;
    futility_per_depth = 90, 30..=250, 10;
    history_prune_per_depth = 8500, 800..=16000, 700;
    quiet_exchange_per_depth_squared = 31, 5..=80, 3;
    noisy_exchange_per_depth = 135, 30..=200, 10;
    noisy_exchange_history_divisor = 64, 16..=256, 8;
    quiesce_futility_margin = 170, 40..=400, 20;
    quiesce_exchange_loss = 25, 0..=200, 14;

    singular_depth = 6, 4..=10, 1;
    singular_margin_sixteenths = 19, 6..=48, 2;
    double_extension_margin = 12, 0..=80, 4;
    triple_extension_margin = 75, 20..=250, 12;

    reduction_quiet_base = 1480, -500..=2000, 120;
    reduction_quiet_scale = 400, 200..=700, 25;
    reduction_noisy_base = -200, -1500..=1500, 120;
    reduction_noisy_scale = 340, 100..=700, 25;
    reduction_pv = 380, 0..=2000, 150;
    reduction_was_pv = 850, 0..=2500, 150;
    reduction_cut_node = 1600, 0..=3000, 180;
    reduction_not_improving = 780, 0..=2000, 130;
    reduction_noisy_hash_move = 1050, 0..=2000, 150;
    reduction_check = 950, 0..=2000, 150;
    reduction_many_cutoffs = 650, 0..=2000, 150;
    reduction_quiet_history = 72, 20..=250, 10;
    reduction_per_nat = 400, 0..=1000, 60;
    reduction_usual_odds = -3300, -6000..=0, 300;
    reduction_noisy_history = 110, 20..=300, 14;
    reduction_correction = 6, 0..=20, 1;
    deeper_research_margin = 50, 10..=150, 8;
    shallower_research_margin = 9, 0..=40, 2;

    hunt_score = 450, 0..=1500, 50;
    hunt_reduction_per_reply = 120, 0..=300, 20;
    hunt_reduction_per_flight = 1000, 0..=2000, 100;

    history_bonus_per_depth = 350, 60..=500, 24;
    history_bonus_offset = 90, -100..=300, 24;
    history_bonus_cap = 2800, 800..=4000, 200;
    history_malus_per_depth = 330, 60..=700, 30;
    history_malus_offset = 80, -100..=300, 24;
    history_malus_cap = 1850, 600..=4000, 200;
    history_fail_low_percent = 120, 0..=200, 12;
    history_eval_swing = 11, 0..=24, 1;
    order_victim_weight = 16, 4..=32, 2;
    order_long_shot = -2800, -6000..=0, 400;

    correction_pawn_weight = 52, 0..=200, 10;
    correction_side_weight = 50, 0..=200, 10;
    correction_minor_weight = 30, 0..=200, 10;
    correction_major_weight = 27, 0..=200, 10;
    correction_move_weight = 42, 0..=200, 10;
    correction_rate = 155, 40..=400, 16;

    time_moves_left = 24, 10..=50, 2;
    time_increment_percent = 75, 30..=100, 6;
    time_soft_percent = 62, 40..=140, 6;
    time_hard_percent = 520, 200..=800, 40;
    time_unstable_percent = 140, 100..=250, 10;
    time_stability_step_percent = 8, 0..=12, 1;
    time_trend_permille = 8, 0..=25, 2;
    time_share_base_percent = 215, 160..=300, 10;
    time_share_slope_percent = 150, 60..=160, 10;
}
