//! The released keys of `--json`.

use std::collections::HashSet;

use serde_json::Value;

use crate::workplace::{Workplace, entries};

#[test]
fn every_key_is_still_written() {
    let place = Workplace::new();
    let (mut command, mut written) = ("", HashSet::new());
    for line in entries(include_str!("interface/json-keys.txt")) {
        if line.starts_with('.') {
            for key in line.split(' ') {
                assert!(written.contains(key), "{command} does not write {key}");
            }
        } else {
            (command, written) = (line, HashSet::new());
            for object in place.run(command).lines() {
                add_keys(&serde_json::from_str(object).unwrap(), "", &mut written);
            }
        }
    }
}

/// Adds `.outer.inner` for each value, and `.outer.inner=text` too for a string.
fn add_keys(value: &Value, path: &str, keys: &mut HashSet<String>) {
    keys.insert(path.to_owned());
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| add_keys(value, &format!("{path}.{key}"), keys));
        }
        Value::Array(items) => items.iter().for_each(|item| add_keys(item, path, keys)),
        Value::String(text) => keys.extend([format!("{path}={text}")]),
        _ => {}
    }
}
