//! Named, typed columns.

use crate::findings::printable;
use crate::handle::{as_text, c_string, check, items_at, text_at, ErrorSlot, Shared};
use crate::{Error, ErrorKind, Result};
use perfkit_sys::*;
use std::ffi::c_char;
use std::{fmt, mem, ptr};

/// A table. Find columns by key: later versions add some, and not always at the end.
#[derive(Clone)]
pub struct Table(pub(crate) Shared<perfkit_table>);

printable!(Table, perfkit_table_write, Print);

impl Table {
    /// The number of rows.
    pub fn len(&self) -> usize {
        unsafe { perfkit_table_row_count(self.0.get()) }
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The rows in order. For many rows, columns are quicker.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator {
        (0..self.len()).map(|index| Row { table: self, index })
    }

    /// One row. A table "facts" has only the row 0.
    pub fn row(&self, index: usize) -> Result<Row<'_>> {
        let absent =
            || Error::new(ErrorKind::InvalidArgument, format!("the table has no row {index}"));
        (index < self.len()).then_some(Row { table: self, index }).ok_or_else(absent)
    }

    /// The columns in order.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column<'_>> {
        (0..unsafe { perfkit_table_column_count(self.0.get()) }).map(|index| {
            // SAFETY: the struct holds only numbers and pointers.
            let mut raw: perfkit_column = unsafe { mem::zeroed() };
            raw.size = mem::size_of_val(&raw);
            check(|error| unsafe { perfkit_table_column(self.0.get(), index, &mut raw, error) })
                .expect("out of memory");
            Column { table: self, len: self.len(), raw }
        })
    }

    /// The column with that key.
    pub fn column(&self, key: &str) -> Result<Column<'_>> {
        self.columns().find(|column| column.key() == key).ok_or_else(|| {
            let keys = self.columns().map(|column| column.key()).collect::<Vec<_>>().join(" ");
            Error::new(
                ErrorKind::InvalidArgument,
                format!("the table has no column '{key}', only: {keys}"),
            )
        })
    }

    /// A fresh stream of the table, without a copy.
    pub fn to_arrow(&self) -> Result<ArrowStream> {
        ArrowStream::fill(|stream| {
            check(|error| unsafe { perfkit_table_export(self.0.get(), stream, error) })
        })
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys: Vec<_> = self.columns().map(|column| column.key()).collect();
        formatter.debug_struct("Table").field("rows", &self.len()).field("columns", &keys).finish()
    }
}

/// One row of a table. A missing cell is [`ErrorKind::NotFound`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    index: usize,
}

type ReadNumber<T> = unsafe extern "C" fn(
    *const perfkit_table,
    *const c_char,
    usize,
    *mut T,
    ErrorSlot,
) -> perfkit_status;

impl<'a> Row<'a> {
    /// An id, a count, nanoseconds or bytes. A yes or no is 1 or 0.
    pub fn integer(&self, key: &str) -> Result<i64> {
        self.number(key, perfkit_table_integer)
    }

    /// A percentage or a ratio.
    pub fn real(&self, key: &str) -> Result<f64> {
        self.number(key, perfkit_table_real)
    }

    /// A text.
    pub fn text(&self, key: &str) -> Result<&'a str> {
        let (table, key) = (self.table.0.get(), c_string(key)?);
        let (mut start, mut length) = (ptr::null(), 0);
        check(|error| unsafe {
            perfkit_table_text(table, key.as_ptr(), self.index, &mut start, &mut length, error)
        })?;
        // SAFETY: the text lasts as long as the table.
        Ok(as_text(unsafe { items_at(start.cast(), length) }))
    }

    fn number<T: Default>(&self, key: &str, read: ReadNumber<T>) -> Result<T> {
        let (key, mut value) = (c_string(key)?, T::default());
        check(|error| unsafe {
            read(self.table.0.get(), key.as_ptr(), self.index, &mut value, error)
        })?;
        Ok(value)
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Measure {
    /// Texts.
    Text,
    /// Integers that name something, or say yes or no.
    Id,
    /// Integers.
    Count,
    /// Integers.
    Nanoseconds,
    /// Integers.
    Bytes,
    /// Reals.
    Percent,
    /// Reals.
    Real,
}

/// One cell of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value.
    Missing,
    /// An id, a count, nanoseconds or bytes.
    Integer(i64),
    /// A percentage or a ratio.
    Real(f64),
    /// A text.
    Text(&'a str),
}

/// One column of a table, without a copy.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    table: &'a Table,
    len: usize,
    raw: perfkit_column,
}

// SAFETY, here and in the methods: `raw` points only into `table`, which never changes. Each array
// has `len` items, or `text_count` for the texts, unless it is null.
unsafe impl Send for Column<'_> {}
unsafe impl Sync for Column<'_> {}

impl<'a> Column<'a> {
    /// For programs, such as "self_time".
    pub fn key(&self) -> &'a str {
        unsafe { text_at(self.raw.key) }
    }

    /// For people.
    pub fn heading(&self) -> &'a str {
        unsafe { text_at(self.raw.heading) }
    }

    /// "ns", "bytes", "percent", a cost such as "instructions", or "".
    pub fn unit(&self) -> &'a str {
        unsafe { text_at(self.raw.unit) }
    }

    /// What the column holds.
    pub fn measure(&self) -> Measure {
        match self.raw.measure {
            PERFKIT_MEASURE_TEXT => Measure::Text,
            PERFKIT_MEASURE_ID => Measure::Id,
            PERFKIT_MEASURE_NANOSECONDS => Measure::Nanoseconds,
            PERFKIT_MEASURE_BYTES => Measure::Bytes,
            PERFKIT_MEASURE_PERCENT => Measure::Percent,
            PERFKIT_MEASURE_REAL => Measure::Real,
            _ => Measure::Count,
        }
    }

    /// All values, if they are integers. A missing cell is any number.
    pub fn integers(&self) -> Option<&'a [i64]> {
        let holds_them =
            !matches!(self.measure(), Measure::Text | Measure::Percent | Measure::Real);
        holds_them.then(|| unsafe { items_at(self.raw.integers, self.len) })
    }

    /// All values, if they are reals. A missing cell is any number.
    pub fn reals(&self) -> Option<&'a [f64]> {
        let holds_them = matches!(self.measure(), Measure::Percent | Measure::Real);
        holds_them.then(|| unsafe { items_at(self.raw.reals, self.len) })
    }

    /// The cells in order.
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell<'a>> + DoubleEndedIterator {
        (0..self.len).map(move |row| self.cell(row))
    }

    pub(crate) fn cell(&self, row: usize) -> Cell<'a> {
        let raw = &self.raw;
        if unsafe { items_at(raw.missing, self.len) }.get(row).is_some_and(|flag| *flag != 0) {
            return Cell::Missing;
        }
        if let Some(reals) = self.reals() {
            return Cell::Real(reals[row]);
        }
        let value = unsafe { items_at(raw.integers, self.len) }[row];
        if self.measure() != Measure::Text {
            return Cell::Integer(value);
        }
        let start = unsafe { items_at(raw.texts, raw.text_count) }[value as usize];
        let length = unsafe { items_at(raw.text_lengths, raw.text_count) }[value as usize];
        Cell::Text(as_text(unsafe { items_at(start.cast(), length) }))
    }
}

impl fmt::Debug for Column<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Column")
            .field("table", self.table)
            .field("key", &self.key())
            .finish()
    }
}

/// A stream in Arrow's C stream interface, which is released when dropped.
pub struct ArrowStream(ArrowArrayStream);

// SAFETY: Arrow lets a stream move between threads, and the callbacks that it keeps are `Send`.
unsafe impl Send for ArrowStream {}

impl ArrowStream {
    pub(crate) fn fill(export: impl FnOnce(*mut ArrowArrayStream) -> Result<()>) -> Result<Self> {
        // SAFETY: the struct holds only nullable pointers.
        let mut stream = Self(unsafe { mem::zeroed() });
        export(&mut stream.0)?;
        Ok(stream)
    }

    /// The `struct ArrowArrayStream`, for a consumer to move out of, as the crate `arrow` does in
    /// `ArrowArrayStreamReader::from_raw(stream.as_mut_ptr().cast())`.
    pub fn as_mut_ptr(&mut self) -> *mut std::ffi::c_void {
        ptr::from_mut(&mut self.0).cast()
    }
}

impl Drop for ArrowStream {
    fn drop(&mut self) {
        if let Some(release) = self.0.release {
            // SAFETY: a consumer that moved the stream out has cleared `release`.
            unsafe { release(&mut self.0) }
        }
    }
}

impl fmt::Debug for ArrowStream {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ArrowStream").finish_non_exhaustive()
    }
}
