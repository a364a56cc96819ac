rulebook::rules!();

pub fn total(titles: &[String]) -> String {
    format!("{} cents", it::autumn(&[taxes::gross(titles)]))
}
