//! Parses random regular expressions, and prints a checksum of the results.

const ATOMS: [&str; 14] = [
    "a",
    "error",
    "perf_kit",
    ".",
    "[a-z0-9_]",
    "[^,;]",
    "[[:alpha:]]",
    "[a-f&&[^c]]",
    r"\.",
    r"\x41",
    r"(?-u:\d)",
    r"(?-u:\w)",
    "(?i:ok)",
    "é",
];
const REPEATS: [&str; 8] = ["", "", "", "*", "+", "?", "{2,5}", "*?"];

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

fn write_pattern(random: &mut Random, depth: usize, text: &mut String) {
    for _ in 0..=random.below(5) {
        if depth > 0 && random.below(4) == 0 {
            text.push_str(["(", "(?:"][random.below(2)]);
            write_pattern(random, depth - 1, text);
            text.push('|');
            write_pattern(random, depth - 1, text);
            text.push(')');
        } else {
            text.push_str(ATOMS[random.below(ATOMS.len())]);
        }
        text.push_str(REPEATS[random.below(REPEATS.len())]);
    }
}

fn main() {
    let numbers: Vec<u64> = std::env::args().filter_map(|w| w.parse().ok()).collect();
    let [seed, count] = numbers[..] else {
        panic!("usage: parse-patterns SEED COUNT");
    };
    let mut random = Random(seed);
    let mut checksum = 0;
    for _ in 0..count {
        let mut pattern = String::new();
        write_pattern(&mut random, 2, &mut pattern);
        let parsed = regex_syntax::parse(&pattern).expect("every pattern is valid");
        checksum += parsed.properties().minimum_len().unwrap_or(0);
    }
    println!("{checksum}");
}
