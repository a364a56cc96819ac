use std::collections::BTreeMap;

/// How many of the items have each score, from the highest down.
pub fn rank<T: Clone, S: Ord + Into<i128>>(
    items: &[T],
    score: impl Fn(&T) -> S,
) -> Vec<(i128, usize)> {
    let mut sorted = items.to_vec();
    sorted.sort_by_key(&score);
    let mut counts = BTreeMap::new();
    for item in &sorted {
        *counts.entry(score(item)).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .rev()
        .map(|(score, count)| (score.into(), count))
        .collect()
}
