use describe::Describe;

pub fn checksum(isbn: u64) -> u64 {
    isbn % u64::from(primes::MODULUS)
}

#[derive(Describe)]
pub struct Book {
    pub name: String,
}

#[derive(Describe)]
pub struct Author {
    pub name: String,
}

#[derive(Describe)]
pub struct Publisher {
    pub name: String,
}

#[derive(Describe)]
pub struct Series {
    pub name: String,
}

#[derive(Describe)]
pub struct Customer {
    pub name: String,
}

#[derive(Describe)]
pub struct Supplier {
    pub name: String,
}

#[derive(Describe)]
pub struct Shelf {
    pub name: String,
}

#[derive(Describe)]
pub struct Branch {
    pub name: String,
}
