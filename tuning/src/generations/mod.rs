//! The training loop: each generation plays, trains a candidate and tests it.

pub mod cost;
mod folder;
mod imitation;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use cpu_time::ProcessTime;
use rookery::internals::eval::Evaluation;

use self::cost::Cost;
use self::folder::{Folder, State};
use self::imitation::imitate_tables;
use crate::arguments::{count, number_in, share};
use crate::data::file::{GameWriter, blocks};
use crate::data::record::{LABEL_DEPTH, ScoredMove};
use crate::files::{self, Versioned};
use crate::play::duel::{Duel, Pentanomial};
use crate::play::player::load_evaluation;
use crate::play::quick::QuickGames;
use crate::play::selfplay::{GameCounts, SelfPlay};
use crate::play::tablebase::TablebaseLabels;
use crate::play::{Rules, derive_seed};
use crate::trainer::growth::Growth;
use crate::trainer::model::Model;
use crate::trainer::plot::plot_losses;
use crate::trainer::targets::Targets;
use crate::trainer::{Recipe, Report, Training};

/// Random games that teach a new net the tables, for each game of the first generation.
const IMITATION_WALKS_PER_GAME: usize = 80;
/// A kill loses at most this much of the count of core-hours.
const COST_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Args)]
#[command(next_help_heading = "Generations")]
pub struct Plan {
    /// Games in a generation
    #[arg(long, default_value_t = 20_000, value_parser = count)]
    games: usize,
    /// Generations over which their length grows to that, from a third
    #[arg(long, default_value_t = 6, value_name = "GENERATIONS")]
    ramp: u32,
    /// Generations whose games are trained on; older games are deleted
    #[arg(long, default_value_t = 4, value_parser = number_in(1..=100_000u32))]
    #[arg(value_name = "GENERATIONS")]
    window: u32,
    /// The share of games that test a candidate; they are training data too
    #[arg(long, default_value_t = 0.12, value_parser = share, value_name = "SHARE")]
    gate: f64,
    /// The learning rate of a last pass over the played positions alone; 0 leaves it out
    #[arg(long, default_value_t = 0.00015, value_parser = number_in(0.0..=1f32))]
    #[arg(value_name = "RATE")]
    finish_rate: f32,
    /// The share of a generation's change of the weights that is kept
    #[arg(long, default_value_t = 1.0, value_parser = number_in(0.0..=1f32), value_name = "SHARE")]
    outer_rate: f32,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    quick: QuickGames,
    #[command(flatten)]
    labels: TablebaseLabels,
    #[command(flatten)]
    growth: Growth,
    #[command(flatten)]
    recipe: Recipe,
}

impl Plan {
    fn games_in(&self, generation: u32) -> usize {
        let grown = (f64::from(generation) / f64::from(self.ramp + 1)).min(1.0);
        (self.games as f64 * (1.0 + 2.0 * grown) / 3.0).ceil() as usize
    }

    /// Inner nodes look a few plies ahead, so they hold the net to its old view of whatever lasts
    /// longer. A pass without them lets the games correct that.
    fn finish(&self) -> Recipe {
        let targets = Targets { min_depth: LABEL_DEPTH, ..self.recipe.targets.clone() };
        Recipe { rate: self.finish_rate, epochs: 1.0, targets, ..self.recipe.clone() }
    }

    fn oldest_games_for(&self, generation: u32) -> u32 {
        (generation + 1).saturating_sub(self.window)
    }
}

/// The steps of a generation that use random numbers.
enum Step {
    Grow,
    Play { already_played: usize },
    Train,
    Test,
}

pub struct Run<'a> {
    plan: &'a Plan,
    folder: Folder,
    state: State,
    /// The newest weights. Training goes on from them even if their net was rejected.
    model: Model,
    /// Counts the processor time that `state` does not hold yet.
    clock: ProcessTime,
}

impl<'a> Run<'a> {
    /// Continues the run in the folder at `path`, or starts one there from `start`, which has cost
    /// `earlier_core_seconds`.
    pub fn open(
        path: &Path,
        plan: &'a Plan,
        start: &Evaluation,
        earlier_core_seconds: f64,
        seed: u64,
    ) -> Result<Self> {
        let clock = ProcessTime::now();
        let folder = Folder::open(path)?;
        if !folder.state().exists() {
            let model = first_model(&folder, plan, start, seed)?;
            let state = State { seed, earlier_core_seconds, ..State::default() };
            let mut run = Self { plan, folder, state, model, clock };
            run.save()?;
            return Ok(run);
        }
        let state = State::load(&folder.state())?;
        let model = Model::load(&folder.weights(state.generation))?;
        let mut run = Self { plan, folder, state, model, clock };
        run.model = plan.growth.apply(Some(&run.model), run.seed(Step::Grow))?;
        run.publish_best()?;
        Ok(run)
    }

    /// The last generation that was finished.
    pub fn generation(&self) -> u32 {
        self.state.generation
    }

    /// Runs one generation, and returns its line for the log. If the deadline comes during its
    /// games, it is left for a later process to finish.
    pub fn advance(&mut self, deadline: Instant) -> Result<Option<String>> {
        let generation = self.generation() + 1;
        let best = load_evaluation(&self.folder.net(self.state.best))?;
        let counts = self.saving_cost(|run| run.play(generation, &best, deadline))?;
        if counts.games < self.plan.games_in(generation) {
            self.count_time();
            return self.state.save(&self.folder.state()).map(|()| None);
        }
        let train_clock = ProcessTime::now();
        let report = self.saving_cost(|run| run.train(generation))?;
        let train_seconds = train_clock.elapsed().as_secs_f64();
        let outcome = self.saving_cost(|run| run.test(generation, &best))?;

        // The test is noisy and most candidates are better, so only a clear loss counts.
        let is_kept = !outcome.is_clear_loss();
        if is_kept {
            self.state.best = generation;
        }
        self.state.generation = generation;
        self.state.history.push(report);
        self.save()?;
        Ok(Some(format!(
            "generation {generation}: {counts}; {:.1}M samples in {train_seconds:.0} core-seconds, \
             {report}; {outcome}, {}; {:.1} core-minutes",
            report.samples as f64 / 1e6,
            if is_kept { "kept" } else { "rejected" },
            self.state.core_seconds / 60.0,
        )))
    }

    /// Runs a step that leaves the state alone, and meanwhile keeps the saved processor time current.
    fn saving_cost<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (saved, path, clock) = (self.state.clone(), self.folder.state(), self.clock);
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let saver = scope.spawn(move || {
                while ended.recv_timeout(COST_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let mut state = saved.clone();
                    state.spend(clock.elapsed().as_secs_f64());
                    state.save(&path)?;
                }
                Ok(())
            });
            let result = step(self);
            drop(running);
            saver.join().expect("saving does not panic").and(result)
        })
    }

    /// Fills up the generation's file, which has games from the last test or before a kill.
    fn play(&self, generation: u32, best: &Evaluation, deadline: Instant) -> Result<GameCounts> {
        let path = self.folder.games(generation);
        let writer = GameWriter::append_to(&path)?;
        let count = || {
            let mut counts = GameCounts::default();
            for block in blocks(std::slice::from_ref(&path))? {
                block.games()?.iter().for_each(|game| counts.add(&game.record));
            }
            anyhow::Ok(counts)
        };
        let already_played = count()?.games;
        let self_play = SelfPlay {
            evaluation: best,
            rules: &self.plan.rules,
            quick: &self.plan.quick,
            labels: &self.plan.labels,
            games: self.plan.games_in(generation).saturating_sub(already_played),
            deadline: Some(deadline),
            seed: self.seed(Step::Play { already_played }),
        };
        self_play.run(&writer)?;
        count()
    }

    fn train(&mut self, generation: u32) -> Result<Report> {
        let window = self.plan.oldest_games_for(generation)..=generation;
        let sources = window.map(|old| self.folder.games(old)).filter(|path| path.exists());
        let training = Training {
            recipe: &self.plan.recipe,
            sources: &sources.collect::<Vec<_>>(),
            seed: self.seed(Step::Train),
            resume_from: 0.0,
            reports: 1,
        };
        let before = self.model.clone();
        let report = training.run(&mut self.model, |_, _| Ok(()))?;
        if self.plan.finish_rate > 0.0 && has_scores(training.sources)? {
            let recipe = &self.plan.finish();
            Training { recipe, ..training }.run(&mut self.model, |_, _| Ok(()))?;
        }
        // Lookahead: a high rate learns rare features too, and a short step keeps its noise low.
        self.model.move_towards(&before, 1.0 - self.plan.outer_rate);
        Ok(report)
    }

    /// Plays the candidate against the best net. The games go to the next generation.
    fn test(&self, generation: u32, best: &Evaluation) -> Result<Pentanomial> {
        let duel = Duel {
            challenger: &Evaluation::Network(Arc::new(self.model.quantised()?)),
            baseline: best,
            rules: &self.plan.rules,
            pairs: (self.plan.games_in(generation + 1) as f64 * self.plan.gate / 2.0) as usize,
            seed: self.seed(Step::Test),
        };
        duel.run(Some(&GameWriter::append_to(&self.folder.games(generation + 1))?))
    }

    fn save(&mut self) -> Result<()> {
        let generation = self.generation();
        files::write(&self.folder.weights(generation), &self.model.to_bytes())?;
        files::write(&self.folder.net(generation), &self.model.quantised()?.to_bytes())?;
        self.count_time();
        self.state.unfinished_core_seconds = 0.0;
        self.state.save(&self.folder.state())?;
        plot_losses(&self.folder.plot(), &self.state.history, "generation")?;
        self.publish_best()?;
        self.folder.drop_old_files(generation, self.plan.oldest_games_for(generation))
    }

    fn count_time(&mut self) {
        let clock = std::mem::replace(&mut self.clock, ProcessTime::now());
        self.state.spend(clock.elapsed().as_secs_f64());
    }

    fn publish_best(&self) -> Result<()> {
        let (path, net) = (self.folder.best_net(), files::read(&self.folder.net(self.state.best))?);
        files::write(&path, &net)?;
        Cost::new(&net, self.state.finished_core_seconds()).save(&Cost::path_beside(&path))
    }

    fn seed(&self, step: Step) -> u64 {
        let index = match step {
            Step::Grow => 0,
            Step::Train => 1,
            Step::Test => 2,
            Step::Play { already_played } => 3 + already_played as u64,
        };
        derive_seed(derive_seed(self.state.seed, self.generation().into()), index)
    }
}

/// Quick games have none.
fn has_scores(sources: &[PathBuf]) -> Result<bool> {
    for block in blocks(sources)? {
        let games = block.games()?;
        if games.iter().flat_map(|game| &game.record.moves).any(ScoredMove::has_score) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn first_model(folder: &Folder, plan: &Plan, start: &Evaluation, seed: u64) -> Result<Model> {
    match start {
        Evaluation::Network(network) => {
            plan.growth.apply(Some(&Model::from_network(network)), seed)
        }
        Evaluation::Tables => {
            let mut model = plan.growth.apply(None, seed)?;
            let walks = IMITATION_WALKS_PER_GAME * plan.games_in(1);
            imitate_tables(&mut model, walks, &plan.recipe, &folder.scratch(), seed)?;
            Ok(model)
        }
    }
}
