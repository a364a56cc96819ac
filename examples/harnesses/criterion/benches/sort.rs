//! A benchmark that Criterion can time, and that Valgrind can count exactly under `--test`.

use criterion::{criterion_group, criterion_main, BatchSize, Criterion};
use perfkit_regions::region;

fn sort(criterion: &mut Criterion) {
    let numbers: Vec<u32> = (0..1000u32)
        .map(|n| n.wrapping_mul(2_654_435_761))
        .collect();
    criterion.bench_function("sort", |bencher| {
        bencher.iter_batched_ref(
            || numbers.clone(),
            |numbers| region("sort", || numbers.sort_unstable()),
            BatchSize::SmallInput,
        );
    });
}

criterion_group!(benches, sort);
criterion_main!(benches);
