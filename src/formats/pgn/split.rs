//! Finds where each game ends before it is parsed, so that a bad game never spoils the next.

use super::tags::Tag;
use super::tokens::{Gap, Kind, MAX_GAME, Token, Tokens};
use super::words::TypedMove;
use crate::formats::fault::Fault;
use crate::formats::lines::TextLine;

const MAX_TAGS: usize = 1000;

#[derive(Default)]
pub struct GameText {
    /// Each with its line, as is the result.
    pub tags: Vec<(u64, Tag)>,
    pub movetext: Vec<Token>,
    pub result: Option<(u64, &'static str)>,
    /// Otherwise there is neither a tag nor a move, only the text after the file's last game.
    pub is_game: bool,
}

/// What has been seen of the current game, including what was too much to keep.
#[derive(Default)]
struct Collector {
    text: GameText,
    fault: Option<Fault>,
    size: usize,
    open_variations: usize,
    main_line_moves: usize,
    has_movetext: bool,
    has_numbers: bool,
    is_after_number: bool,
    /// How many tokens of the movetext have been through `make_prose`.
    settled: usize,
}

/// A game ends with its result and the remarks on that line, or else where the next one starts.
pub fn next_game(
    tokens: &mut Tokens<impl Iterator<Item = Result<TextLine, Fault>>>,
) -> Option<Result<GameText, Fault>> {
    let mut game = Collector::default();
    while (game.text.result.is_none() || !tokens.is_at_line_end())
        && let Some(token) = tokens.next()
    {
        if game.ends_before(&token, || tokens.is_before_first_move()) {
            tokens.put_back(token);
            break;
        }
        game.add(token);
    }
    if !game.text.is_game {
        game.make_prose(0);
    }
    match game.fault {
        Some(fault) => Some(Err(fault)),
        None => (game.text.is_game || !game.text.movetext.is_empty()).then_some(Ok(game.text)),
    }
}

impl Collector {
    fn ends_before(&self, token: &Token, is_before_first_move: impl Fn() -> bool) -> bool {
        let (has_ended, moves) = (self.text.result.is_some(), self.main_line_moves);
        match &token.kind {
            Kind::Tag(tag) => {
                self.has_movetext || tag.as_ref().is_some_and(|tag| self.starts_again(tag, token))
            }
            _ if self.open_variations > 0 => false,
            Kind::Number(number) if number.value == Some(1) && !number.is_blacks() => {
                // Some number Black's reply like White's move, and a bare 1 may be anything.
                let has_fen = || self.text.tags.iter().any(|(_, tag)| tag.name == "FEN");
                let is_plain_start = number.dots > 0 && token.gap >= Gap::LineBreak;
                match moves {
                    _ if has_ended => number.dots > 0 || is_before_first_move(),
                    0 => false,
                    1 => is_before_first_move() && !has_fen(),
                    _ => is_plain_start || is_before_first_move(),
                }
            }
            Kind::Move => {
                let is_bare = self.text.tags.is_empty() && !self.has_numbers && moves >= 2;
                let may_start = (has_ended && !self.is_after_number)
                    || (is_bare && token.gap == Gap::BlankLine);
                may_start && TypedMove::opens_a_game(&token.text)
            }
            _ => false,
        }
    }

    /// Whether a tag belongs to the game after one that has no moves.
    fn starts_again(&self, tag: &Tag, token: &Token) -> bool {
        let earlier = self.text.tags.iter().position(|(_, known)| known.name == tag.name);
        earlier.is_some_and(|index| index == 0 || token.gap == Gap::BlankLine)
    }

    fn add(&mut self, mut token: Token) {
        self.size += token.text.len().max(1);
        if self.size > MAX_GAME || self.text.tags.len() > MAX_TAGS {
            self.refuse(token.line, "the game has more than 1 MiB of text or 1,000 tags");
        }
        let is_number = matches!(token.kind, Kind::Number(_));
        if self.is_outside_game(&token) {
            token.kind = Kind::Prose;
        }
        self.count(&token.kind);
        self.is_after_number = is_number;
        match token.kind {
            Kind::Result(result) if self.open_variations == 0 => {
                self.text.result = Some((token.line, result))
            }
            Kind::Unreadable(fault) if fault.is_io_error => self.fault = Some(fault),
            Kind::Unreadable(fault) => self.refuse(fault.line, &fault.cause),
            Kind::Tag(None) if sets_the_rules(&token.text) => {
                self.refuse(token.line, "the tag is not like [Name \"value\"]");
            }
            _ if self.fault.is_some() => {}
            Kind::Tag(Some(tag)) => self.text.tags.push((token.line, tag)),
            _ => self.text.movetext.push(token),
        }
    }

    /// Whether a token only looks like movetext, in a title or in a remark after the result.
    fn is_outside_game(&self, token: &Token) -> bool {
        match token.kind {
            Kind::Tag(_) | Kind::Comment | Kind::Unreadable(_) => false,
            _ if self.text.result.is_some() => true,
            _ if self.text.is_game => false,
            Kind::Move => {
                let follows_prose = token.gap < Gap::LineBreak
                    && self.text.movetext.last().is_some_and(|it| matches!(it.kind, Kind::Prose));
                !self.is_after_number && (follows_prose || !TypedMove::opens_a_game(&token.text))
            }
            Kind::Number(_) => false,
            _ => true,
        }
    }

    fn count(&mut self, kind: &Kind) {
        match kind {
            Kind::Comment | Kind::Prose | Kind::Redundant => return,
            Kind::Number(_) => {
                self.has_numbers = true;
                return;
            }
            Kind::Tag(_) => {
                self.make_prose(0);
                self.text.is_game = true;
                return;
            }
            Kind::Move if !self.text.is_game => {
                self.make_prose(self.is_after_number.into());
                self.main_line_moves = 1;
            }
            Kind::Move => self.main_line_moves += usize::from(self.open_variations == 0),
            Kind::Open => self.open_variations += 1,
            Kind::Close => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        (self.text.is_game, self.has_movetext) = (true, true);
    }

    /// The numbers so far, but for the last `spared` tokens, turned out to number no move.
    fn make_prose(&mut self, spared: usize) {
        let end = self.text.movetext.len().saturating_sub(spared);
        for token in &mut self.text.movetext[self.settled.min(end)..end] {
            if matches!(token.kind, Kind::Number(_)) {
                token.kind = Kind::Prose;
            }
        }
        self.settled = end;
    }

    fn refuse(&mut self, line: u64, cause: &str) {
        self.fault.get_or_insert_with(|| Fault::new(line, cause));
    }
}

/// Without a tag like this, the moves would be played on the wrong board.
fn sets_the_rules(tag: &str) -> bool {
    let tag = tag.to_ascii_lowercase();
    tag.contains("fen ") || tag.contains("fen\"") || tag.contains("variant")
}
