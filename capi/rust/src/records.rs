//! Reads the typed results of `results` from tables.

use crate::{Cell, Column, Error, ErrorKind, Result, Table};
use std::cell::OnceCell;
use std::collections::HashMap;

pub(crate) trait Record: Sized {
    /// Those that its lists are in, at any depth.
    const TABLES: &[&str] = &[];

    fn read(row: Cursor<'_>) -> Result<Self>;
}

pub(crate) trait FromCell: Sized {
    fn from_cell(cell: Cell<'_>) -> Option<Self>;
}

macro_rules! from_cell {
    ($($type:ty: $cell:pat => $value:expr,)*) => {$(
        impl FromCell for $type {
            fn from_cell(cell: Cell<'_>) -> Option<Self> {
                if let $cell = cell { Some($value) } else { None }
            }
        }
    )*};
}

from_cell! {
    String: Cell::Text(text) => text.into(),
    Vec<String>: Cell::Text(text) => text.split_terminator(", ").map(Into::into).collect(),
    u64: Cell::Integer(number) => number as u64,
    i64: Cell::Integer(number) => number,
    bool: Cell::Integer(number) => number != 0,
    f64: Cell::Real(number) => number,
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Missing => Some(None),
            _ => T::from_cell(cell).map(Some),
        }
    }
}

#[derive(Default)]
struct Sheet<'a> {
    len: usize,
    columns: Vec<(&'a str, Column<'a>)>,
    groups: OnceCell<HashMap<Vec<&'a str>, Vec<usize>>>,
}

impl<'a> Sheet<'a> {
    fn of(table: &'a Table) -> Self {
        let columns = table.columns().map(|column| (column.key(), column)).collect();
        Self { len: table.len(), columns, groups: OnceCell::new() }
    }

    fn cell(&self, row: usize, key: &str) -> Cell<'a> {
        let column = self.columns.iter().find(|each| each.0 == key).filter(|_| row < self.len);
        column.map_or(Cell::Missing, |each| each.1.cell(row))
    }

    fn texts(&self, row: usize, keys: &[&str]) -> Vec<&'a str> {
        let text = |key| if let Cell::Text(text) = self.cell(row, key) { text } else { "" };
        keys.iter().copied().map(text).collect()
    }
}

/// One row, from which the rows of other tables can be found.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    sheets: &'a HashMap<&'a str, Sheet<'a>>,
    sheet: &'a Sheet<'a>,
    index: usize,
}

fn lacks(what: &str) -> Error {
    let message = format!("this result is of another kind: it has no '{what}'");
    Error::new(ErrorKind::InvalidArgument, message)
}

impl<'a> Cursor<'a> {
    pub fn get<T: FromCell>(self, key: &str) -> Result<T> {
        T::from_cell(self.sheet.cell(self.index, key)).ok_or_else(|| lacks(key))
    }

    fn first_of(self, table: &str) -> Result<Self> {
        Ok(Self { sheet: self.sheets.get(table).ok_or_else(|| lacks(table))?, index: 0, ..self })
    }

    /// From the row of `table` that has this name, or without one from the first.
    pub fn optional_record<T: Record>(self, table: &str, name: &str) -> Result<Option<T>> {
        let is_meant =
            |row: &Self| name.is_empty() || row.sheet.texts(row.index, &["name"]) == [name];
        self.rows(table, &[], &[])?.find(is_meant).map(T::read).transpose()
    }

    pub fn record<T: Record>(self, table: &str, name: &str) -> Result<T> {
        self.optional_record(table, name)?.ok_or_else(|| lacks(table))
    }

    /// Those of `table`, without as many at its end as the table `last` has.
    pub fn rows_less(self, table: &str, last: &str) -> Result<impl Iterator<Item = Self> + 'a> {
        let first = self.first_of(table)?;
        let count = first.sheet.len - self.first_of(last)?.sheet.len;
        Ok((0..count).map(move |index| Self { index, ..first }))
    }

    /// Those of `table` whose texts under `their_keys` are this row's under `own_keys`.
    pub fn rows(
        self,
        table: &str,
        own_keys: &[&str],
        their_keys: &[&str],
    ) -> Result<impl Iterator<Item = Self> + 'a> {
        let first = self.first_of(table)?;
        let groups = first.sheet.groups.get_or_init(|| {
            let mut groups = HashMap::<_, Vec<_>>::new();
            for row in 0..first.sheet.len {
                groups.entry(first.sheet.texts(row, their_keys)).or_default().push(row);
            }
            groups
        });
        let rows = groups.get(&self.sheet.texts(self.index, own_keys));
        Ok(rows.into_iter().flatten().map(move |&index| Self { index, ..first }))
    }
}

/// Makes a record of each row of the table `main`, or without one a single record.
pub(crate) fn read_all<T: Record>(
    main: Option<&Table>,
    fetch: impl Fn(&str) -> Result<Table>,
) -> Result<Vec<T>> {
    let tables = T::TABLES.iter().map(|name| fetch(name)).collect::<Result<Vec<_>>>()?;
    let sheets = T::TABLES.iter().copied().zip(tables.iter().map(Sheet::of)).collect();
    let sheet = main.map(Sheet::of).unwrap_or_default();
    let count = main.map_or(1, Table::len);
    (0..count).map(|index| T::read(Cursor { sheets: &sheets, sheet: &sheet, index })).collect()
}

/// A whole result, whose plain fields are in `facts`.
pub(crate) fn read_one<T: Record>(
    facts: Option<&Table>,
    fetch: impl Fn(&str) -> Result<Table>,
) -> Result<T> {
    read_all(facts, fetch)?.pop().ok_or_else(|| lacks("facts"))
}
