//! The one check of a table's header that shakmaty-syzygy lacks.

use std::io;

use shakmaty_syzygy::filesystem::{RandomAccessFile, ReadHint};

const STORES_BLACK: u8 = 1;
const IS_SINGLE_VALUE: u8 = 128;

/// A DTZ table stores one side to move, and the other is found by a search of one ply. With pawns
/// and equal material both sides are looked up as White, so a damaged flag that says Black would
/// make that search endless.
pub fn check_side_to_move(name: &str, file: &impl RandomAccessFile) -> io::Result<()> {
    let sides = name.strip_suffix(".rtbz").and_then(|material| material.split_once('v'));
    let Some((men, _)) = sides.filter(|(white, black)| white == black && white.contains('P'))
    else {
        return Ok(());
    };
    let byte = |offset| file.read_u8_at(offset, ReadHint::Header).map(u64::from);
    // The magic and the layout, then two bytes of order and the men for each of four pawn files.
    let mut offset = (5 + 4 * (2 + 2 * men.len() as u64)).next_multiple_of(2);
    for _ in 0..4 {
        let flags = file.read_u8_at(offset, ReadHint::Header)?;
        if flags & STORES_BLACK != 0 {
            return Err(io::Error::other("it is damaged"));
        }
        if flags & IS_SINGLE_VALUE == 0 {
            let code_lengths = byte(offset + 8)?.saturating_sub(byte(offset + 9)?) + 1;
            offset += 10 + 2 * code_lengths;
            let symbols = u64::from(file.read_u16_le_at(offset, ReadHint::Header)?);
            offset += (3 * symbols).next_multiple_of(2);
        }
        offset += 2;
    }
    Ok(())
}
