//! How a subcommand ends.

use std::error::Error;

pub type Outcome = Result<(), Box<dyn Error + Send + Sync>>;
