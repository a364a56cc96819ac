pub fn checksum(isbn: u64) -> u64 {
    isbn % u64::from(primes::MODULUS)
}
