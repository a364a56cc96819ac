use describe::Describe;

mod isbn;

pub use isbn::checksum;
pub use primes::MODULUS;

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
