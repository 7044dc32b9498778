//! The prior in floating point, and how it learns.

use fastrand::Rng;
use rookery::internals::chess::PieceKind;
use rookery::internals::search::prior::{
    CUES, Lesson, Prior, RECORD_UNIT, RECORDS, SETTINGS, Trial, Weight,
};

const FIRST_RATE: f32 = 0.015;
/// The records' weights take part in every step, and a setting's in few.
const RECORD_PACE: f32 = 0.1;
const SETTING_PACE: f32 = 3.0;
/// How much each move's own result counts beside the order. It keeps the sums near true log-odds.
const CALIBRATION: f32 = 0.1;

type Tables = [[f32; 256]; CUES];

/// A cue has a weight for all kinds of piece and one for each, so that rare cases learn from their like.
struct Model {
    records: [f32; RECORDS],
    common: Tables,
    by_kind: [Tables; PieceKind::ALL.len()],
    settings: [f32; SETTINGS],
}

/// Stochastic gradient descent, at a rate that falls steadily to nothing.
pub fn train(lessons: &mut [Lesson], epochs: usize, seed: u64) -> Prior {
    let tables = [[0.0; _]; _];
    let mut model =
        Model { records: [0.0; _], common: tables, by_kind: [tables; _], settings: [0.0; _] };
    let mut random = Rng::with_seed(seed);
    let steps = epochs * lessons.len();
    for epoch in 0..epochs {
        random.shuffle(lessons);
        for (lesson, step) in lessons.iter().zip(epoch * lessons.len()..) {
            model.learn(lesson, FIRST_RATE * (1.0 - step as f32 / steps as f32));
        }
    }
    model.quantised()
}

fn records(trial: &Trial) -> [f32; RECORDS] {
    trial.records.map(|record| record as f32 / RECORD_UNIT as f32)
}

impl Model {
    fn quantised(&self) -> Prior {
        let mut prior = Prior::blank();
        prior.records = self.records.map(Weight::of_nats);
        prior.settings = self.settings.map(Weight::of_nats);
        prior.cues = PieceKind::ALL.map(|kind| {
            std::array::from_fn(|cue| {
                std::array::from_fn(|value| Weight::of_nats(self.weight(kind, cue, value)))
            })
        });
        prior
    }

    fn weight(&self, kind: PieceKind, cue: usize, value: usize) -> f32 {
        self.common[cue][value] + self.by_kind[kind.index()][cue][value]
    }

    fn odds(&self, setting: usize, trial: &Trial) -> f32 {
        let of_cues = (0..CUES).map(|cue| self.weight(trial.kind, cue, trial.cues[cue].into()));
        let of_records = records(trial).into_iter().zip(self.records).map(|(a, b)| a * b);
        (self.settings[setting] + of_cues.chain(of_records).sum::<f32>()).exp()
    }

    /// One step towards giving the moves that beat alpha all of a softmax's mass. Any one of them
    /// ends the node, so it does not matter how they share it.
    fn learn(&mut self, Lesson { setting, trials }: &Lesson, rate: f32) {
        let rated: Vec<_> =
            trials.iter().map(|trial| (trial, self.odds(*setting, trial))).collect();
        let all: f32 = rated.iter().map(|(_, odds)| odds).sum();
        let good: f32 = rated.iter().map(|(trial, odds)| f32::from(trial.beats_alpha) * odds).sum();
        for (trial, odds) in rated {
            let success = f32::from(trial.beats_alpha);
            let misorder = if good > 0.0 { odds / all - success * odds / good } else { 0.0 };
            let surprise = CALIBRATION * (odds / (1.0 + odds) - success);
            self.settings[*setting] -= SETTING_PACE * rate * surprise;

            let step = rate * (misorder + surprise);
            for (cue, value) in trial.cues.map(usize::from).into_iter().enumerate() {
                self.common[cue][value] -= step;
                self.by_kind[trial.kind.index()][cue][value] -= step;
            }
            for (weight, record) in self.records.iter_mut().zip(records(trial)) {
                *weight -= RECORD_PACE * step * record;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rookery::internals::search::prior::NAT;

    use super::*;

    /// A setting, a cue and a record, by rising odds.
    const CASES: [(usize, u8, i32); 5] = [(0, 0, 1), (0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, -1)];

    fn true_log_odds((setting, cue, record): (usize, u8, i32)) -> f32 {
        -3.0 + setting as f32 + 1.5 * f32::from(cue) - 0.5 * record as f32
    }

    fn trial(cue: u8, record: i32, beats_alpha: bool) -> Trial {
        let (mut cues, mut records) = ([0; CUES], [0; RECORDS]);
        (cues[4], records[2]) = (cue, record * RECORD_UNIT);
        Trial { kind: PieceKind::Rook, cues, records, beats_alpha }
    }

    /// The log-odds of each case, as the engine would read them.
    fn learnt_log_odds(lessons: usize, moves_in_each: usize) -> [f32; CASES.len()] {
        let random = &mut Rng::with_seed(1);
        let mut lesson = |setting| {
            let trials = (0..moves_in_each).map(|_| {
                let (cue, record) = (random.u8(0..2), random.i32(-1..=1));
                let odds = true_log_odds((setting, cue, record)).exp();
                trial(cue, record, random.f32() < odds / (1.0 + odds))
            });
            Lesson { setting, trials: trials.collect() }
        };
        let mut lessons: Vec<_> = (0..lessons).map(|index| lesson(index % 2)).collect();
        let prior = train(&mut lessons, 2, 1);
        CASES.map(|(setting, cue, record)| {
            let Trial { kind, cues, records, .. } = trial(cue, record, false);
            let sum =
                prior.of_setting(setting) + prior.of_cues(kind, cues) + prior.of_records(records);
            sum as f32 / NAT as f32
        })
    }

    #[test]
    fn moves_without_rivals_get_their_true_log_odds() {
        for (case, learnt) in CASES.into_iter().zip(learnt_log_odds(200_000, 1)) {
            assert!((learnt - true_log_odds(case)).abs() < 0.1, "{case:?}: {learnt}");
        }
    }

    /// Putting a good move first rewards confidence, which spreads the odds a little.
    #[test]
    fn rivals_are_ranked_by_their_true_odds() {
        let learnt = learnt_log_odds(20_000, 6);
        assert!(learnt.is_sorted_by(|lower, higher| lower + 0.25 < *higher), "{learnt:?}");
    }
}
