//! Simulated counts from Callgrind and Cachegrind.

use crate::bytes::read_inputs;
use crate::call::Call;
use crate::findings::printable;
use crate::handle::{c_string, Shared};
use crate::options::{self, For};
use crate::{CallTree, Diagnostic, Findings, Input, Options, Result, Table};
use perfkit_sys::*;

/// What each function cost.
#[derive(Clone, Debug)]
pub struct Costs(pub(crate) Shared<perfkit_costs>);

printable!(Costs, perfkit_costs_write, PrintCosts);

impl Costs {
    /// Reads Callgrind's and Cachegrind's files, or folders of them. Needs no Valgrind.
    pub fn read<'a>(
        inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
        options: &Options<impl For<options::Load>>,
    ) -> Result<Self> {
        read_inputs(inputs, options, perfkit_costs_read).map(Self)
    }

    /// "rows", "totals" or "regions".
    pub fn table(
        &self,
        name: &str,
        options: &Options<impl For<options::CostRows>>,
    ) -> Result<Table> {
        let name = c_string(name)?;
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_costs_table(self.0.get(), name.as_ptr(), options, out, error)
            })
            .map(Table)
    }

    /// Damage that did not stop the reading.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        Diagnostic::all_in(self.table("diagnostics", &Options::new())?)
    }

    /// The table "rows" has the functions that moved most from here to `change`. The others are
    /// "totals", "regions", "facts" and "gates".
    pub fn compare(
        &self,
        change: &Costs,
        options: &Options<impl For<options::CompareCosts>>,
    ) -> Result<Findings> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_costs_compare(self.0.get(), change.0.get(), options, out, error)
            })
            .map(Findings)
    }

    /// Stacks, as far as the counts let them be estimated.
    pub fn call_tree(&self, options: &Options<impl For<options::CostTree>>) -> Result<CallTree> {
        Call::new(options)?
            .make(|options, out, error| unsafe {
                perfkit_costs_tree(self.0.get(), options, out, error)
            })
            .map(CallTree)
    }
}
