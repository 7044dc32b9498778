//! A search that explains itself.
