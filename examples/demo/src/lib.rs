//! A stock list with two common causes of slow builds: a generic function that is compiled for many
//! types, and a macro that writes one long function.

pub mod prices {
    macro_rules! price_list {
        ($($code:literal)*) => {
            /// The price in cents of `count` articles, with each article's own discount.
            pub fn quote(article: u32, count: u64) -> Option<u64> {
                $(if article % 97 == $code {
                    let tiers = [1, 10, 100].iter().filter(|&&tier| count >= tier).count();
                    return count.checked_mul(100 + $code - 3 * tiers as u64);
                })*
                None
            }
        };
    }

    price_list!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24);
}

pub mod shelves {
    use std::fmt::Debug;

    /// One line of text per row of a shelf with `WIDTH` places.
    pub fn describe<T: Debug, const WIDTH: usize>(rows: &[[T; WIDTH]]) -> String {
        let mut text = String::new();
        for (number, row) in rows.iter().enumerate() {
            text += &format!("row {number}, {WIDTH} wide: {row:?}\n");
        }
        text
    }

    macro_rules! each_width {
        ($($width:literal)*) => {
            [$(describe(&[[0u8; $width]]), describe(&[["empty"; $width]])),*].concat()
        };
    }

    pub fn empty_warehouse() -> String {
        each_width!(1 2 3 4 5 6 7 8 9 10)
    }
}
