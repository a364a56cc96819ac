use model::*;

rulebook::rules!();

pub fn of_book(book: Book) -> u64 {
    checksum(book.name.len() as u64) * 100
}

pub fn net(titles: &[String]) -> u64 {
    let books = titles.iter().cloned().map(|name| Book { name });
    de::spring(&books.map(of_book).collect::<Vec<_>>())
}
