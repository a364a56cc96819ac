pub mod retail {
    rulebook::rules!();
}

pub mod wholesale {
    rulebook::rules!();
}

pub mod export {
    rulebook::rules!();
}
