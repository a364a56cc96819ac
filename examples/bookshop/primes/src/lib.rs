pub const MODULUS: u32 = include!(concat!(env!("OUT_DIR"), "/prime.rs"));
