rulebook::rules!();

pub fn total(books: &[taxes::Book]) -> String {
    format!("{} cents", it::autumn(&[taxes::gross(books)]))
}
