rulebook::rules!();

pub fn net(books: &[model::Book]) -> u64 {
    de::spring(&books.iter().map(of_book).collect::<Vec<_>>())
}

pub fn of_book(book: &model::Book) -> u64 {
    model::checksum(book.name.len() as u64) * 100
}

pub fn of_series(series: &model::Series, publisher: &model::Publisher) -> u64 {
    model::checksum((series.name.len() * publisher.name.len()) as u64)
}

pub use model::Book;
