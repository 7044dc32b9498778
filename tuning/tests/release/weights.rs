//! Released nets and float weights reach the trainer whole. At a rate of zero, it writes back
//! what it read.

use crate::workplace::Workplace;

/// A net and its float weights, for each version.
const VERSIONS: [(&str, &str); 3] = [
    ("version-1.nnue", "version-1.nnue.weights"),
    ("version-2.nnue", "version-2.nnue.weights"),
    ("run/best.nnue", "run/00001.weights"),
];
/// Of each of those nets.
const BUCKETS: usize = 2;

#[test]
fn a_net_keeps_every_weight() {
    let place = Workplace::new();
    for (net, _) in VERSIONS {
        place.run(&format!("train six.games --from {net} --rate 0 -o copy"));
        assert_same_net(&place.read(net), &place.read("copy"));
    }
}

#[test]
fn float_weights_keep_every_value_and_give_their_net() {
    let place = Workplace::new();
    for (net, weights) in VERSIONS {
        place.run(&format!("train six.games --from {weights} --rate 0 -o copy"));
        assert_same_floats(&place.read(weights), &place.read("copy.weights"));
        assert_same_net(&place.read(net), &place.read("copy"));
    }
}

/// Compares all between the version and the checksum.
pub fn assert_same_net(released: &[u8], copy: &[u8]) {
    assert_padded(&released[12..released.len() - 4], &copy[12..copy.len() - 4]);
}

/// The output biases come last, after the hand-crafted features that a later version adds.
pub fn assert_same_floats(released: &[u8], copy: &[u8]) {
    let [released, copy] =
        [released, copy].map(|file| file[8..file.len() - 4].split_last_chunk::<{ 4 * BUCKETS }>());
    let ((released, released_biases), (copy, biases)) = (released.unwrap(), copy.unwrap());
    assert_padded(released, copy);
    assert_eq!(biases, released_biases);
}

/// Weights that an older version lacks are zero.
fn assert_padded(released: &[u8], copy: &[u8]) {
    let added = copy.strip_prefix(released).expect("the released weights are kept");
    assert!(added.iter().all(|&byte| byte == 0), "the added weights are not zero");
}
