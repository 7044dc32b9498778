//! The event loop. Only this thread prints; input and searches reach it as messages.

use std::time::{Duration, Instant};
use std::{io, thread};

use crossbeam::channel::{self, Receiver, Sender};

use super::divide::divide;
use super::go::Go;
use super::input::{InputLine, read_line};
use super::schedule::{CommandHandle, Schedule};
use super::state::{HELP, State};
use super::{Command, board, options, report};
use crate::chess::Game;
use crate::engine::bench;
use crate::engine::{DEFAULT_HASH_MEGABYTES, Engine, Request};
use crate::search::{Analysis, Progress, STACK_BYTES, Signals};
use crate::smp::Event;

/// While something runs, the loop wakes this often to do what has fallen due.
const TICK: Duration = Duration::from_millis(50);
/// Some GUIs choke on a burst of lines, or show five groups a second and drop the rest.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);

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
    /// The newest iteration, if it has not been printed.
    held_back: Option<Analysis>,
    next_report: Instant,
}

/// Speaks UCI until the input ends or says `quit`, or the output closes.
pub fn run_standard_input() -> io::Result<()> {
    let mut session = Session::new()?;
    if session.state.output.is_interactive {
        session.state.output.print(&format!("{}. Type help for the commands.", crate::NAME));
    }
    let sender = session.sender.clone();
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
pub fn run_commands(commands: &[String]) -> io::Result<Vec<String>> {
    let mut session = Session::new()?;
    session.state.output.errors = Some(Vec::new());
    for text in commands {
        let line = InputLine { text: text.clone(), is_too_long: false };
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
        Ok(Self { state, schedule, sender, messages, held_back: None, next_report: Instant::now() })
    }

    fn run_to_end(&mut self) {
        while !self.schedule.is_done() {
            self.step();
        }
    }

    fn step(&mut self) {
        let message = if self.schedule.is_running() {
            self.messages.recv_timeout(TICK).ok()
        } else {
            self.messages.recv().ok()
        };
        self.handle(message);
    }

    /// Takes in a message, if there is one, and then does everything that can be done.
    fn handle(&mut self, message: Option<Message>) {
        match message {
            Some(Message::Input(line, arrived)) => {
                self.state.output.record_input(&line.text);
                self.schedule.receive(Command::from_input(&line), arrived);
            }
            Some(Message::InputClosed) => self.schedule.close(),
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
        while let Some((command, handle)) = self.schedule.next() {
            self.execute(command, handle).unwrap_or_else(|cause| self.state.output.error(&cause));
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
            Command::SetOption { name, value } => options::set(state, &name, value.as_deref())?,
            Command::NewGame => state.engine.new_game(),
            Command::Position(game) => state.set_game(game)?,
            Command::Go(go) => self.start_search(&go, handle),
            Command::Perft(_) | Command::Flip if state.is_game_refused => {
                return Err("the last position was refused".to_owned());
            }
            Command::Perft(depth) => {
                let (position, castling) = (state.game.position().clone(), state.style.castling);
                self.start_background(handle, move |signals, print| {
                    divide(&position, depth, castling, &|| !signals.is_stopped(), print);
                    Ok(())
                })?;
            }
            Command::Bench => {
                let evaluation = state.engine.evaluation().clone();
                self.start_background(handle, move |_, print| {
                    let mut engine = Engine::new(DEFAULT_HASH_MEGABYTES, 1)
                        .map_err(|cause| cause.to_string())?;
                    engine.set_evaluation(evaluation);
                    print(bench::run(&mut engine, bench::DEFAULT_DEPTH, || {}).to_string());
                    Ok(())
                })?;
            }
            Command::Genfens(genfens) => {
                let evaluation = state.engine.evaluation().clone();
                self.start_background(handle, move |signals, print| {
                    genfens.run(evaluation, || !signals.is_stopped(), print)
                })?;
            }
            Command::Flip => state.game = Game::new(state.game.position().flipped()),
            Command::Display => state.output.print(&board::describe(state.game.position())),
            Command::Eval => state
                .output
                .print(&board::explain(state.game.position(), state.engine.evaluation())),
            Command::Memory => state.describe_memory(),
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
            // The schedule acts on the first three as they arrive.
            Command::Stop | Command::PonderHit | Command::Quit | Command::Nothing => {}
        }
        Ok(())
    }

    /// Runs long work that is not a search on a thread of its own, so that `stop` is still heard.
    fn start_background(
        &mut self,
        handle: CommandHandle,
        work: impl FnOnce(&Signals, &dyn Fn(String)) -> Result<(), String> + Send + 'static,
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
        self.next_report = Instant::now() + TICK;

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
            Progress::Deepened(analysis) => self.held_back = Some(analysis),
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
        let is_due = self.state.output.is_interactive || Instant::now() >= self.next_report;
        if let Some(analysis) =
            self.held_back.take_if(|analysis| is_due && !analysis.lines.is_empty())
        {
            let text = self.describe(&analysis);
            self.state.output.print(&text);
            self.next_report = Instant::now() + REPORT_INTERVAL;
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
        self.held_back = None;
        self.schedule.end();
        self.state.report_bad_tablebases();
        let mut text = self.state.style.best_move(&self.state.game, analysis);
        if !self.state.is_game_refused {
            text = format!("{}\n{text}", self.describe(analysis));
        }
        self.state.output.print(&text);
    }
}
