//! Raw declarations of `perfkit/perfkit.h`, which documents them. A test holds them against it.
//!
//! The crate `perfkit` is the safe way to use them.
#![allow(non_camel_case_types)]

mod base;
mod constants;
mod profiles;
mod programs;
mod stores;
mod types;

pub use base::*;
pub use constants::*;
pub use profiles::*;
pub use programs::*;
pub use stores::*;
pub use types::*;
