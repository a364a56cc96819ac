//! Call trees, from self-profiles and from simulated counts alike.

use crate::bytes::read_inputs;
use crate::findings::table_of;
use crate::handle::{or_null, Shared};
use crate::options::{self, For};
use crate::{Diagnostic, Input, Options, Output, Result, Table};
use perfkit_sys::*;

/// Stacks and their costs.
#[derive(Clone, Debug)]
pub struct CallTree(pub(crate) Shared<perfkit_tree>);

impl CallTree {
    /// From files or folders that are all self-profiles, or all Callgrind's output.
    pub fn read<'a>(
        inputs: impl IntoIterator<Item = impl Into<Input<'a>>>,
        options: &Options<impl For<options::ReadTree>>,
    ) -> Result<Self> {
        read_inputs(inputs, options, perfkit_tree_read).map(Self)
    }

    /// name, parent, self and inclusive. Row 0 is the root, and a row follows its parent.
    pub fn nodes(&self) -> Result<Table> {
        table_of(&self.0, "rows", perfkit_tree_table)
    }

    /// Damage that did not stop the analysis.
    pub fn diagnostics(&self) -> Result<Vec<Diagnostic>> {
        Diagnostic::all_in(table_of(&self.0, "diagnostics", perfkit_tree_table)?)
    }

    /// One line per stack.
    pub fn write_folded<'a>(
        &self,
        to: impl Into<Output<'a>>,
        options: &Options<impl For<options::Folded>>,
    ) -> Result<()> {
        to.into().receive(options, |call, sink| {
            call.check(|options, error| unsafe {
                perfkit_render_folded(self.0.get(), options, sink, error)
            })
        })
    }

    /// SVG, coloured by the change from `base` if there is one.
    pub fn write_flame_graph<'a>(
        &self,
        to: impl Into<Output<'a>>,
        base: Option<&CallTree>,
        options: &Options<impl For<options::FlameGraph>>,
    ) -> Result<()> {
        let base = or_null(base.map(|base| &*base.0));
        to.into().receive(options, |call, sink| {
            call.check(|options, error| unsafe {
                perfkit_render_flame_graph(self.0.get(), base, options, sink, error)
            })
        })
    }
}
