use ranking::rank;

fn main() {
    let book = model::Book {
        name: "The Slow Build".into(),
    };
    println!("{}", book.describe_20());
    let titles = [book.name.clone()];
    println!("{:?}", rank(&titles, |title| title.len() as u64));
    println!("{:?}", rank(&titles, |title| title.starts_with("The")));
    println!("{:?}", rank(&[(1, 2.5)], |sale| sale.0 as u8));
    println!("{:?}", rank(&[(1, 2.5)], |sale| sale.1 as i8));
    println!("{:?}", rank(&["Rust", "C"], |topic| topic.len() as u16));
    println!("{:?}", rank(&[1999, 2024], |&year| year as i16));
    println!("{:?}", rank(&['a', 'z'], |&shelf| shelf as u32));
    println!("{:?}", rank(&[Some(3), None], |stars| stars.unwrap_or(0)));
    println!("{}", invoices::total(&[book]));
}
