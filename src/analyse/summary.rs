//! Each player's performance over all the games of a file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::performance::Performance;
use super::review::Review;
use crate::chess::Color;
use crate::formats::pgn::Tags;

/// A longer name is cut short in the table.
const MAX_NAME_WIDTH: usize = 40;

#[derive(Clone, Copy, Default)]
pub struct PlayerTotals {
    pub games: u64,
    pub performance: Performance,
}

#[derive(Default)]
pub struct Summary(BTreeMap<String, PlayerTotals>);

/// Players without a name go by their colour.
pub fn player_name(tags: &Tags, color: Color) -> &str {
    let tag = if color == Color::White { "White" } else { "Black" };
    tags.get(tag).map(str::trim).filter(|&name| !matches!(name, "" | "?")).unwrap_or(tag)
}

impl Summary {
    pub fn add_game(&mut self, tags: &Tags, reviews: &[Review]) {
        let mut counted = None;
        for color in Color::ALL {
            let name = player_name(tags, color);
            let mut own = reviews.iter().filter(|it| it.before.side_to_move() == color).peekable();
            if own.peek().is_some() {
                let totals = self.0.entry(name.to_owned()).or_default();
                // In self-play one name has both sides.
                totals.games += u64::from(counted.replace(name) != Some(name));
                own.for_each(|review| totals.performance.add(review));
            }
        }
    }

    pub fn of(&self, name: &str) -> PlayerTotals {
        self.0.get(name).copied().unwrap_or_default()
    }
}

impl fmt::Display for Summary {
    /// A table with the most games first, or nothing if no move was reviewed.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(longest) = self.0.keys().map(|name| name.chars().count()).max() else {
            return Ok(());
        };
        let width = longest.clamp("Player".len(), MAX_NAME_WIDTH);
        let headings = "Games  Moves  Accuracy  Average loss  Inaccuracies  Mistakes  Blunders";
        writeln!(f, "{:width$}  {headings}", "Player")?;
        let mut players: Vec<_> = self.0.iter().collect();
        players.sort_by_key(|(_, totals)| Reverse(totals.games));
        players.into_iter().try_for_each(|(name, PlayerTotals { games, performance })| {
            let (accuracy, loss) = (performance.accuracy(), performance.average_loss());
            let Performance { moves, marks: [inaccuracies, mistakes, blunders], .. } = performance;
            write!(
                f,
                "{name:width$.width$}  {games:5}  {moves:5}  {accuracy:7.0}%  {loss:9.0} cp"
            )?;
            writeln!(f, "  {inaccuracies:12}  {mistakes:8}  {blunders:8}")
        })
    }
}
