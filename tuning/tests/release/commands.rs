//! The released commands and flags.

use crate::workplace::{Workplace, entries};

#[test]
fn every_command_line_succeeds() {
    for arguments in entries(include_str!("../../../tests/release/interface/rookery-tuning.txt")) {
        Workplace::new().run(arguments);
    }
}
