use ranking::rank;

fn main() {
    let book = model::Book {
        name: "The Slow Build".into(),
    };
    println!("{}", book.describe_20());
    let titles = [book.name];
    println!("{:?}", rank(&titles, |title| title.len() as u64));
    println!("{:?}", rank(&titles, |title| title.starts_with("The")));
    println!("{:?}", rank(&[(1, 2.5)], |sale| sale.0 as u8));
    println!("{:?}", rank(&[(1, 2.5)], |sale| sale.1 as i8));
    println!("{:?}", rank(&["Rust", "C"], |topic| topic.len() as u16));
    println!("{:?}", rank(&[1999, 2024], |&year| year as i16));
    println!("{:?}", rank(&['a', 'z'], |&shelf| shelf as u32));
    println!("{:?}", rank(&[Some(3), None], |stars| stars.unwrap_or(0)));
    println!("{:?}", rank(&[[3u8; 4]], |stock| stock[0] as i64));
    println!("{:?}", rank(&[vec![12u16]], |pages| pages.len() as i128));
    println!("{:?}", rank(&[("en", 'A')], |edition| edition.1 as u8));
    println!("{:?}", rank(&[Ok::<u8, ()>(1)], |order| order.is_ok()));
    println!("{:?}", rank(&[0.4f32], |kilos| (kilos * 10.0) as i16));
    println!("{:?}", rank(&[Box::new(7u64)], |id| **id));
    println!("{}", invoices::total(&titles));
}
