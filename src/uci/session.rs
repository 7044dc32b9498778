//! The event loop. Only this thread prints; input and searches reach it as messages.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam::channel::{self, Receiver, Sender, select};

use super::bench::Bench;
use super::divide::divide;
use super::go::Go;
use super::input::{InputLine, read_line};
use super::pacing::{Heartbeat, Pacing};
use super::schedule::{CommandHandle, Schedule};
use super::state::{HELP, State};
use super::{Command, board, compiler, options, report};
use crate::chess::Game;
use crate::engine::Request;
use crate::search::{Analysis, Progress, STACK_BYTES, Signals};
use crate::smp::Event;

/// While something runs, the loop wakes this often to do what has fallen due.
const TICK: Duration = Duration::from_millis(50);
/// How many lines the input thread may be ahead of the schedule.
const READ_AHEAD: usize = 16;

enum Message {
    Input(InputLine, Instant),
    InputClosed,
    Search(Event),
    BackgroundOutput(String),
    BackgroundEnded(Result<(), String>),
}

struct Session {
    state: State,
    schedule: Schedule,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// Apart from the other messages, so that it can be left unread.
    input: Receiver<Message>,
    /// There is one while a search runs.
    pacing: Option<Pacing>,
}

/// Speaks UCI until the input ends or says `quit`, or the output closes.
pub fn run_standard_input() -> io::Result<()> {
    let mut session = Session::new()?;
    if session.state.output.is_interactive {
        session.state.output.print(&format!("{}. Type help for the commands.", crate::NAME));
    }
    let sender;
    (sender, session.input) = channel::bounded(READ_AHEAD);
    thread::Builder::new().name("input".to_owned()).spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut input) {
            let _ = sender.send(Message::Input(line, Instant::now()));
        }
        let _ = sender.send(Message::InputClosed);
    })?;
    session.run_to_end();
    Ok(())
}

/// Runs each command to its end, and returns the errors.
pub fn run_commands(commands: &[OsString]) -> io::Result<Vec<String>> {
    let mut session = Session::new()?;
    session.state.output.errors = Some(Vec::new());
    for text in commands {
        let line = InputLine { text: text.as_encoded_bytes().to_vec(), is_too_long: false };
        session.handle(Some(Message::Input(line, Instant::now())));
        while session.schedule.will_end_unaided() {
            session.step();
        }
    }
    session.handle(Some(Message::InputClosed));
    session.run_to_end();
    Ok(session.state.output.errors.take().unwrap_or_default())
}

impl Session {
    fn new() -> io::Result<Self> {
        let (sender, messages) = channel::unbounded();
        let (state, schedule) = (State::new()?, Schedule::default());
        Ok(Self { state, schedule, sender, messages, input: channel::never(), pacing: None })
    }

    fn run_to_end(&mut self) {
        while !self.schedule.is_done() {
            self.step();
        }
    }

    fn step(&mut self) {
        let unread = channel::never();
        let input = if self.schedule.is_full() { &unread } else { &self.input };
        let message = if self.schedule.is_running() {
            select! {
                recv(self.messages) -> message => message.ok(),
                recv(input) -> message => message.ok(),
                default(TICK) => None,
            }
        } else {
            self.input.recv().ok()
        };
        self.handle(message);
    }

    /// Takes in a message, if there is one, and then does everything that can be done.
    fn handle(&mut self, message: Option<Message>) {
        match message {
            Some(Message::Input(line, arrived)) => {
                self.state.output.record_input(&String::from_utf8_lossy(&line.text));
                self.schedule.receive(Command::from_input(&line), line.text.len(), arrived);
            }
            Some(Message::InputClosed) => {
                self.input = channel::never();
                self.schedule.close();
            }
            Some(Message::Search(Event::Progress(progress))) => self.note_progress(progress),
            Some(Message::Search(Event::Finished(analysis))) => self.answer(&analysis),
            Some(Message::BackgroundOutput(text)) => self.state.output.print(&text),
            Some(Message::BackgroundEnded(result)) => {
                self.schedule.end();
                result.unwrap_or_else(|cause| self.state.output.error(&cause));
            }
            None => {}
        }
        self.report_if_due();
        self.send_heartbeat_if_due();
        while let Some((command, handle)) = self.schedule.next() {
            self.execute(command, handle).unwrap_or_else(|cause| self.state.output.error(&cause));
        }
        if self.schedule.break_deadlock() {
            self.state.output.error("too many commands are waiting, so the search is stopped");
        }
        if self.state.output.is_closed {
            self.schedule.abandon();
        }
    }

    fn execute(&mut self, command: Command, handle: CommandHandle) -> Result<(), String> {
        let state = &mut self.state;
        match command {
            Command::Uci => {
                // `ssh -t` and `docker -it` put a terminal between a GUI and the engine.
                state.output.is_interactive = false;
                state.output.print(&options::handshake());
            }
            Command::Debug(on) => state.is_debugging = on,
            Command::IsReady => state.output.print("readyok"),
            Command::SetOption { name, value } => {
                options::set(state, &name, &value)?;
                // Large pages depend on a right and on luck, and a GUI's user cannot type `memory`.
                if cfg!(windows) && name.eq_ignore_ascii_case("Hash") {
                    state.describe_memory();
                }
            }
            Command::NewGame => state.engine.new_game(),
            Command::Position(game) => state.set_game(game)?,
            Command::Go(go) => self.start_search(&go, handle),
            Command::Perft(depth) => {
                let (position, castling) =
                    (state.accepted_game()?.position().clone(), state.style.castling);
                self.start_background(handle, move |signals, print| {
                    divide(&position, depth, castling, &|| !signals.is_stopped(), print);
                    Ok(())
                })?;
            }
            Command::Bench(bench) => self.start_bench(bench, handle)?,
            Command::Genfens(genfens) => {
                let evaluation = state.engine.evaluation().clone();
                self.start_background(handle, move |signals, print| {
                    genfens.run(evaluation, || !signals.is_stopped(), print)
                })?;
            }
            Command::Flip => state.game = Game::new(state.accepted_game()?.position().flipped()),
            Command::Display => state.output.print(&board::describe(state.game.position())),
            Command::Eval => state
                .output
                .print(&board::explain(state.game.position(), state.engine.evaluation())),
            Command::Memory => state.describe_memory(),
            Command::Compiler => state.output.print(&compiler::describe(state.engine.evaluation())),
            Command::Help => state.output.print(HELP),
            #[cfg(feature = "tune")]
            Command::Spsa => state.output.print(
                &crate::params::PARAMETERS
                    .iter()
                    .map(|each| each.spsa_input())
                    .collect::<Vec<_>>()
                    .join("\n"),
            ),
            Command::Invalid(cause) => return Err(cause),
            // The schedule deals with these as they arrive.
            Command::Stop | Command::PonderHit | Command::Quit | Command::Nothing => {}
        }
        Ok(())
    }

    /// Runs long work that is not a search on a thread of its own, so that `stop` is still heard.
    fn start_background(
        &mut self,
        handle: CommandHandle,
        work: impl FnOnce(&Arc<Signals>, &dyn Fn(String)) -> Result<(), String> + Send + 'static,
    ) -> Result<(), String> {
        let (sender, signals) = (self.sender.clone(), handle.signals.clone());
        let background = move || {
            let result = work(&signals, &|text| drop(sender.send(Message::BackgroundOutput(text))));
            let _ = sender.send(Message::BackgroundEnded(result));
        };
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(background)
            .map_err(|cause| cause.to_string())?;
        self.schedule.begin(handle);
        Ok(())
    }

    fn start_bench(&mut self, bench: Bench, handle: CommandHandle) -> Result<(), String> {
        let state = &self.state;
        let game = if bench.uses_current_position() { state.accepted_game()? } else { &state.game };
        let (game, evaluation) = (game.clone(), state.engine.evaluation().clone());
        self.start_background(handle, move |signals, print| {
            // The plain bench is short, and scripts expect its result whatever they send next.
            let signals = if bench == Bench::default() { &Signals::new(false) } else { signals };
            bench.run(bench.games(game)?.into_iter(), evaluation, signals, print)
        })
    }

    fn start_search(&mut self, go: &Go, handle: CommandHandle) {
        let state = &mut self.state;
        state.prepare_engine();
        let position = state.game.position();
        let (moves, illegal_move) =
            if state.is_game_refused { (Vec::new(), None) } else { go.moves(position) };

        let request = Request {
            game: state.game.clone(),
            moves,
            limits: go.limits(position.side_to_move()),
            signals: handle.signals.clone(),
            started: handle.started,
        };
        let sender = self.sender.clone();
        state
            .engine
            .start(request, Box::new(move |event| drop(sender.send(Message::Search(event)))));
        self.schedule.begin(handle);
        self.pacing = Some(Pacing::new(Instant::now()));

        if let Some(cause) = go.complaint.as_ref().or(illegal_move.as_ref()) {
            state.output.error(cause);
        }
        if state.is_debugging {
            state.output.print(&format!("info string {}", state.engine.evaluation()));
        }
        if state.output.is_interactive {
            state.output.print(report::TABLE_HEADING);
        }
    }

    fn note_progress(&mut self, progress: Progress) {
        match progress {
            Progress::Deepened(analysis) => {
                if let Some(pacing) = &mut self.pacing {
                    pacing.hold(analysis);
                }
            }
            Progress::Considering { .. } if self.state.output.is_interactive => {}
            Progress::Considering { depth, mv, number } => {
                let mv = mv.to_uci(self.state.style.castling);
                self.state
                    .output
                    .print(&format!("info depth {depth} currmove {mv} currmovenumber {number}"));
            }
        }
    }

    fn report_if_due(&mut self) {
        let Some(pacing) = &mut self.pacing else { return };
        if let Some(analysis) = pacing.take_report(Instant::now(), self.state.output.is_interactive)
        {
            let text = self.describe(&analysis);
            self.state.output.print(&text);
        }
    }

    fn send_heartbeat_if_due(&mut self) {
        let (state, now) = (&mut self.state, Instant::now());
        if let Some(pacing) = self.pacing.as_mut().filter(|pacing| pacing.is_heartbeat_due(now))
            && !state.output.is_interactive
            && let Some(work) = state.engine.work_so_far()
        {
            let fields = match pacing.beat(now, work.nodes) {
                Heartbeat::Counters => report::work(&work, state.engine.tt().hashfull()),
                Heartbeat::TimeOnly => format!("time {}", work.elapsed.as_millis()),
            };
            state.output.print(&format!("info {fields}"));
        }
    }

    fn describe(&self, analysis: &Analysis) -> String {
        let state = &self.state;
        if analysis.lines.is_empty() {
            state.style.info_without_moves(state.game.position())
        } else if state.output.is_interactive {
            report::table_rows(&state.game, analysis)
        } else {
            state.style.info(&state.game, analysis, state.engine.tt().hashfull())
        }
    }

    fn answer(&mut self, analysis: &Analysis) {
        self.pacing = None;
        self.schedule.end();
        self.state.report_bad_tablebases();
        let mut text = self.state.style.best_move(&self.state.game, analysis);
        if !self.state.is_game_refused {
            text = format!("{}\n{text}", self.describe(analysis));
        }
        self.state.output.print(&text);
    }
}
