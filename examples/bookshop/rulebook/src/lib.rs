//! Stands in for the many lines of a real crate.

/// A module for each country, with a rule for each season.
#[macro_export]
macro_rules! rules {
    () => {
        $crate::rules!(at be bg cy cz de dk ee es fi fr gr hr hu ie it lt lu lv mt nl pl pt ro se si);
    };
    (@seasons $($season:ident)*) => {
        $(#[inline]
        pub fn $season(cents: &[u64]) -> u64 {
            let discounts = cents.iter().zip(1..).filter(|(&price, _)| price > 500);
            let kept = discounts.map(|(price, rank)| price - price / (10 + rank));
            kept.chain(cents.iter().copied().filter(|&price| price <= 500)).sum()
        })*
    };
    ($($country:ident)+) => {
        $(pub mod $country {
            $crate::rules!(@seasons spring summer autumn winter);
        })+
    };
}
