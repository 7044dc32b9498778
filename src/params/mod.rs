//! Every threshold of the search, one line each: `name = default, min..=max, SPSA step`.
//!
//! They are constants, except that the `tune` feature makes each a UCI option. `as` gives the
//! public name of one that was released under another; the option answers to both.
//!
//! Margins are in the evaluation's units, SEE thresholds have a pawn at 100, reductions are in
//! 1024ths of a ply, and the policy's logits are in 1024ths.

#[macro_use]
mod declare;
mod switches;

#[cfg(feature = "tune")]
pub use declare::Tunable;
pub use switches::*;

tunables! { PARAMETERS:
    // Aspiration windows
    aspiration_min_depth = 4, 1..=8, 1;
    aspiration_window = 9, 4..=60, 3;
    aspiration_score_divisor = 12000, 4000..=40000, 1500;
    aspiration_growth_percent = 57, 15..=120, 8;
    aspiration_max_reduction = 3, 0..=6, 1;

    // Tablebases and static evaluation
    tablebase_depth_bonus = 6, 0..=12, 1;
    material_scale_base = 848, 600..=1100, 24;
    material_scale_per_piece = 22, 0..=50, 3;
    fifty_move_scale_start = 10, 0..=40, 3;
    fifty_move_scale_plies = 192, 110..=400, 15;

    // Hindsight, IIR and the reduction after alpha is raised
    hindsight_extend_reduction = 4, 1..=6, 1;
    hindsight_reduce_margin = 100, 0..=400, 20;
    iir_min_depth = 4, 2..=10, 1;
    alpha_raise_min_depth = 3, 2..=8, 1;
    alpha_raise_max_depth = 13, 6..=24, 1;

    // Reverse futility pruning (RFP) and razoring
    rfp_max_depth as reverse_futility_depth = 11, 4..=16, 1;
    rfp_per_depth as reverse_futility_per_depth = 56, 20..=200, 8;
    rfp_per_depth_squared = 3, 0..=15, 1;
    rfp_improving as reverse_futility_improving = 57, 0..=200, 10;
    rfp_floor as reverse_futility_floor = 30, 0..=100, 6;
    rfp_no_threats as reverse_futility_calm = 30, 0..=100, 6;
    rfp_opponent_not_worsening as reverse_futility_no_windfall = 20, 0..=100, 6;
    rfp_complexity_percent = 51, 0..=150, 10;
    rfp_return_sixteenths = 4, 0..=16, 1;
    razor_base = 220, 50..=700, 40;
    razor_per_depth_squared = 175, 50..=500, 30;

    // Null move pruning (NMP)
    nmp_min_depth = 2, 1..=6, 1;
    nmp_base_margin as null_move_base_margin = 80, 0..=400, 20;
    nmp_margin_per_depth as null_move_margin_per_depth = 18, 0..=50, 3;
    nmp_reduction as null_move_reduction = 4400, 2000..=7000, 300;
    nmp_reduction_per_depth as null_move_reduction_per_depth = 320, 100..=600, 30;
    nmp_eval_per_ply as null_move_surplus_per_ply = 210, 80..=500, 25;
    nmp_max_eval_reduction = 3, 0..=8, 1;
    nmp_verify_depth = 14, 4..=30, 1;
    nmp_verify_plies_percent = 75, 25..=150, 8;

    // ProbCut
    probcut_min_depth = 5, 5..=10, 1;
    probcut_reduction = 4, 2..=5, 1;
    probcut_margin = 210, 80..=500, 20;
    probcut_improving = 55, 0..=150, 10;
    probcut_see_sixths = 4, 0..=12, 1;

    // Singular extension
    singular_min_depth as singular_depth = 6, 4..=10, 1;
    singular_tt_depth_margin = 3, 1..=6, 1;
    singular_margin_sixteenths = 15, 6..=48, 2;
    double_extension_margin = 10, 0..=80, 4;
    double_extension_complexity_percent = 23, 0..=100, 6;
    triple_extension_margin = 104, 20..=250, 12;
    singular_shuffle_plies = 6, 2..=40, 2;
    singular_low_depth_margin = 18, 0..=100, 6;
    negative_extension = 3, 1..=3, 1;
    extension_ply_factor = 2, 1..=4, 1;

    // Late move pruning (LMP), by move count and by the gap to the policy's best move
    lmp_base as late_move_base = 6100, 1000..=12000, 400;
    lmp_per_depth_squared as late_move_per_depth_squared = 950, 400..=2000, 100;
    lmp_policy_gap_base as shortfall_base = 2000, 500..=6000, 300;
    lmp_policy_gap_per_depth as shortfall_per_depth = 900, 200..=3000, 150;

    // Futility, history and SEE pruning
    futility_max_depth = 9, 4..=16, 1;
    futility_max_depth_when_won = 2, 0..=8, 1;
    futility_base = 110, 20..=400, 18;
    futility_per_depth = 110, 30..=250, 10;
    futility_per_logit as futility_per_nat = 66, 0..=150, 8;
    futility_neutral_logit = -2048, -6000..=0, 300;
    futility_all_quiets_base as futility_unseen = 130, 20..=400, 20;
    futility_all_quiets_reduction = 2, 0..=5, 1;
    capture_futility_max_depth = 6, 1..=12, 1;
    capture_futility_base = 130, 20..=400, 18;
    capture_futility_per_depth = 110, 30..=300, 12;
    capture_futility_victim_percent = 130, 50..=250, 10;
    history_prune_max_depth = 5, 1..=10, 1;
    history_prune_per_depth = 8500, 800..=16000, 700;
    see_quiet_per_depth_squared as quiet_exchange_per_depth_squared = 41, 5..=80, 3;
    see_noisy_per_depth as noisy_exchange_per_depth = 150, 30..=200, 10;
    see_history_divisor as noisy_exchange_history_divisor = 64, 16..=256, 8;

    // Qsearch
    qsearch_lmp_moves = 2, 1..=6, 1;
    qsearch_futility_margin as quiesce_futility_margin = 150, 40..=400, 20;
    qsearch_futility_see_percent = 55, 0..=150, 8;
    qsearch_see_margin as quiesce_exchange_loss = 25, 0..=200, 14;

    // Late move reductions (LMR)
    lmr_quiet_base as reduction_quiet_base = 1200, -500..=2000, 120;
    lmr_quiet_scale as reduction_quiet_scale = 360, 200..=700, 25;
    lmr_quiet_history as reduction_quiet_history = 47, 20..=250, 10;
    lmr_noisy_base as reduction_noisy_base = 27, -1500..=1500, 120;
    lmr_noisy_scale as reduction_noisy_scale = 340, 100..=700, 25;
    lmr_noisy_history as reduction_noisy_history = 110, 20..=300, 14;
    lmr_per_logit as reduction_per_nat = 320, 0..=1000, 60;
    lmr_neutral_logit as reduction_usual_odds = -3300, -6000..=0, 300;
    lmr_pv as reduction_pv = 380, 0..=2000, 150;
    lmr_tt_pv as reduction_was_pv = 580, 0..=2500, 150;
    lmr_tt_deep = 450, 0..=2000, 150;
    lmr_tt_fail_low = 730, 0..=2000, 150;
    lmr_cut_node as reduction_cut_node = 1170, 0..=3000, 180;
    lmr_cut_node_without_tt_move = 860, 0..=2500, 150;
    lmr_not_improving as reduction_not_improving = 600, 0..=2000, 130;
    lmr_noisy_tt_move as reduction_noisy_hash_move = 1050, 0..=2000, 150;
    lmr_check as reduction_check = 1260, 0..=2000, 150;
    lmr_many_cutoffs as reduction_many_cutoffs = 420, 0..=2000, 150;
    lmr_cutoff_count = 2, 0..=6, 1;
    lmr_complexity as reduction_correction = 7, 0..=20, 1;
    lmr_max_complexity = 200, 50..=500, 25;

    // PVS re-searches
    deeper_research_margin = 39, 10..=150, 8;
    deeper_research_per_depth = 2, 0..=8, 1;
    shallower_research_margin = 15, 0..=40, 2;

    // Mate search
    mate_search_score as hunt_score = 450, 0..=1500, 50;
    mate_search_forced_replies = 2, 1..=4, 1;
    mate_search_usual_replies = 12, 4..=24, 1;
    mate_search_lmr_per_reply as hunt_reduction_per_reply = 120, 0..=300, 20;
    mate_search_lmr_per_flight as hunt_reduction_per_flight = 1000, 0..=2000, 100;

    // History and move ordering
    history_bonus_per_depth = 420, 60..=500, 24;
    history_bonus_offset = 90, -100..=300, 24;
    history_bonus_cap = 3100, 800..=4000, 200;
    history_malus_per_depth = 620, 60..=700, 30;
    history_malus_offset = 80, -100..=300, 24;
    history_malus_cap = 1480, 600..=4000, 200;
    history_malus_decay = 20, 0..=100, 6;
    history_fail_low_percent = 103, 0..=200, 12;
    history_eval_weight as history_eval_swing = 8, 0..=24, 1;
    history_eval_cap = 150, 50..=400, 15;
    history_eval_offset = 40, 0..=120, 8;
    order_history_sixteenths = 20, 8..=32, 1;
    order_victim_weight = 16, 4..=32, 2;
    order_bad_quiet_logit as order_long_shot = -3560, -6000..=0, 400;

    // Correction history
    correction_pawn_weight = 28, 0..=200, 10;
    correction_non_pawn_weight as correction_side_weight = 36, 0..=200, 10;
    correction_minor_weight = 22, 0..=200, 10;
    correction_major_weight = 22, 0..=200, 10;
    correction_threat_weight = 36, 0..=200, 10;
    correction_last_move_weight = 36, 0..=200, 10;
    correction_continuation_weight as correction_move_weight = 36, 0..=200, 10;
    correction_their_moves_weight = 24, 0..=200, 10;
    correction_rate = 188, 40..=400, 16;
    correction_max_error = 24, 4..=200, 4;
    correction_depth_offset = 5, 0..=20, 1;
    correction_max_bonus = 160, 64..=512, 24;

    // Correction history for moves, and the logits that it corrects
    move_correction_rate = 280, 50..=1000, 30;
    order_noisy_correction = 3, 0..=12, 1;
    history_noisy_correction = 4, 0..=12, 1;
    history_quiet_correction = 5, 0..=20, 1;
    logit_tt_move = 1300, -2000..=4000, 200;
    logit_first_capture = 500, -2000..=4000, 200;
    logit_later_capture = -1000, -4000..=2000, 200;
    logit_killer = -200, -4000..=2000, 200;
    logit_quiet_offset = -1100, -3000..=1000, 150;
    logit_bad_capture = -3500, -6000..=0, 200;

    // Thread voting
    vote_base_weight = 12, 1..=40, 2;

    // Time management
    time_moves_left = 26, 10..=50, 2;
    time_moves_left_without_increment = 40, 10..=60, 2;
    time_increment_percent = 85, 30..=100, 6;
    time_soft_percent = 88, 40..=140, 6;
    time_hard_percent = 750, 200..=1200, 40;
    time_unstable_percent = 140, 100..=250, 10;
    time_stability_step_percent = 8, 0..=12, 1;
    time_max_stability = 7, 2..=8, 1;
    time_per_change_percent = 10, 0..=40, 3;
    time_max_changes = 5, 1..=12, 1;
    time_trend_permille = 12, 0..=25, 2;
    time_last_move_trend_permille = 3, 0..=15, 1;
    time_trend_min_percent = 85, 50..=100, 4;
    time_trend_max_percent = 160, 100..=250, 10;
    time_share_base_percent = 240, 160..=300, 10;
    time_share_slope_percent = 180, 60..=240, 10;
    time_forced_move_depth = 6, 1..=12, 1;
    time_mate_confirmation_depth = 10, 2..=20, 1;
}
