//! Finds where each game ends before it is parsed, so that a bad game never spoils the next.

use super::tags::Tag;
use super::tokens::{Kind, MAX_GAME, Token, Tokens};
use crate::formats::Fault;
use crate::formats::lines::TextLine;

const MAX_TAGS: usize = 1000;

#[derive(Default)]
pub struct GameText {
    /// Each with its line.
    pub tags: Vec<(u64, Tag)>,
    pub movetext: Vec<Token>,
    pub result: Option<&'static str>,
}

/// What has been seen of the current game, including what was too much to keep.
#[derive(Default)]
struct Collector {
    text: GameText,
    fault: Option<Fault>,
    size: usize,
    open_variations: usize,
    has_movetext: bool,
}

/// A game ends with its result and any comments on that line, or else where the next one starts.
pub fn next_game(
    tokens: &mut Tokens<impl Iterator<Item = Result<TextLine, Fault>>>,
) -> Option<Result<GameText, Fault>> {
    let mut game = Collector::default();
    while (game.text.result.is_none() || tokens.is_before_comment())
        && let Some(token) = tokens.next()
    {
        if game.ends_before(&token) {
            tokens.put_back(token);
            break;
        }
        game.add(token);
    }
    match game.fault {
        Some(fault) => Some(Err(fault)),
        None => (game.has_movetext || !game.text.tags.is_empty()).then_some(Ok(game.text)),
    }
}

impl Collector {
    fn ends_before(&self, token: &Token) -> bool {
        let Kind::Tag(tag) = &token.kind else { return false };
        let first_tag = self.text.tags.first();
        let starts_again =
            tag.as_ref().zip(first_tag).is_some_and(|(tag, (_, first))| tag.name == first.name);
        self.has_movetext || starts_again
    }

    fn add(&mut self, token: Token) {
        self.size += token.size();
        if self.size > MAX_GAME || self.text.tags.len() > MAX_TAGS {
            self.refuse(token.line, "the game has more than 1 MiB of text or 1,000 tags");
        }
        self.has_movetext |= !matches!(token.kind, Kind::Tag(_) | Kind::Comment(_));
        match token.kind {
            Kind::Open => self.open_variations += 1,
            Kind::Close => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        match token.kind {
            Kind::Result(result) if self.open_variations == 0 => self.text.result = Some(result),
            Kind::Tag(None) => self.refuse(token.line, "the tag is not like [Name \"value\"]"),
            Kind::Unreadable(fault) if fault.is_io_error => self.fault = Some(fault),
            Kind::Unreadable(fault) => self.refuse(fault.line, &fault.cause),
            _ if self.fault.is_some() => {}
            Kind::Tag(Some(tag)) => self.text.tags.push((token.line, tag)),
            _ => self.text.movetext.push(token),
        }
    }

    fn refuse(&mut self, line: u64, cause: &str) {
        self.fault.get_or_insert_with(|| Fault::new(line, cause));
    }
}
