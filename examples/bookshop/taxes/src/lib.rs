rulebook::rules!();

pub fn gross(titles: &[String]) -> u64 {
    fr::summer(&[prices::net(titles)]) * 107 / 100
}
