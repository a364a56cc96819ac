//! Finds a prime for the checksums, by trial division and at every clean build.

use std::{env, fs, path::Path};

fn main() {
    let is_prime = |n: &u32| {
        (2..)
            .take_while(|d| d * d <= *n)
            .all(|d| n.rem_euclid(d) > 0)
    };
    let prime = (2..).filter(is_prime).nth(50_000).unwrap();
    let file = Path::new(&env::var("OUT_DIR").unwrap()).join("prime.rs");
    fs::write(file, prime.to_string()).unwrap();
    println!("cargo:rerun-if-changed=build.rs");
}
