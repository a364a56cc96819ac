rulebook::rules!();

pub use prices::Book;

pub fn gross(books: &[Book]) -> u64 {
    fr::summer(&[prices::net(books)]) * 107 / 100
}
