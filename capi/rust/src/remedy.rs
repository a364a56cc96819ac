//! An error's remedies, and its message with them worded as methods of `Options`.

use crate::handle::{items_at, Owned};
use crate::settings::METHODS;
use perfkit_sys::*;
use std::ffi::c_char;

/// A setting that an error's message names, and that the caller can change to get past it.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub struct Remedy {
    /// Of [`Options`](crate::Options), such as "recover" or "limit".
    pub method: &'static str,
    /// Such as "item", "false", or "unpacked_bytes=N", where capitals stand for the caller's own
    /// value. Empty if it is the caller's to choose, or a flag to turn on.
    pub value: String,
}

/// The arguments of a method.
pub(crate) enum Takes {
    Flag,
    Integer,
    Real,
    Text,
    List,
    Pair,
    /// Each word, with its variant.
    Word(&'static [(&'static str, &'static str)]),
}

fn arguments(takes: &Takes, value: &str) -> String {
    match (takes, value) {
        (Takes::Flag, "") => "true".into(),
        (_, "") => "...".into(),
        (Takes::Flag | Takes::Integer | Takes::Real, _) => value.into(),
        (Takes::Text, _) => format!("{value:?}"),
        (Takes::List, _) => format!("[{value:?}]"),
        (Takes::Pair, _) => {
            let (name, value) = value.split_once('=').unwrap_or((value, ""));
            format!("{name:?}, {value:?}")
        }
        (Takes::Word(words), _) => {
            words.iter().find(|each| each.0 == value).map_or(value, |each| each.1).into()
        }
    }
}

pub(crate) fn message_and_remedies(error: &Owned<perfkit_error>) -> (String, Vec<Remedy>) {
    let (mut message, mut remedies) = (String::new(), Vec::new());
    for index in 0.. {
        let text = |lend: unsafe extern "C" fn(_, _, *mut usize) -> *const c_char| {
            let mut length = 0;
            // SAFETY: the text lasts as long as the error, and is copied here.
            let bytes = unsafe { items_at(lend(error.get(), index, &mut length).cast(), length) };
            String::from_utf8_lossy(bytes).into_owned()
        };
        message += &text(perfkit_error_prose);
        let form = unsafe { perfkit_error_remedy_form(error.get(), index) };
        if form == PERFKIT_REMEDY_NONE {
            break;
        }
        let option = unsafe { perfkit_error_remedy_option(error.get(), index) };
        let Some((_, method, takes)) = METHODS.iter().find(|each| each.0 == option) else {
            if option != 0 {
                message += &format!("option {option}"); // Of a library newer than the crate.
            }
            continue;
        };
        let value = text(perfkit_error_remedy_value);
        let call = |value| format!("`Options::{method}({})`", arguments(takes, value));
        message += &match form {
            PERFKIT_REMEDY_ADVICE => format!("use {}", call(&value)),
            PERFKIT_REMEDY_SETTING => call(&value),
            PERFKIT_REMEDY_TURNED_OFF => call("false"),
            _ => format!("`Options::{method}`"),
        };
        remedies.push(Remedy { method, value });
    }
    (message, remedies)
}
