//! Which constants are listed and exported.

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use globset::{Glob, GlobSet};

use super::entry::Constant;
use super::export;
use crate::report::Place;

#[derive(Args)]
pub struct Choice {
    /// Only constants whose name matches, as 'encoder.*'; one without a name is FILE:LINE:COLUMN; may be repeated
    #[arg(long, value_name = "GLOB")]
    name: Vec<Glob>,
    /// Only constants whose values take more than this, with a splat counted in full
    #[arg(long, value_name = "SIZE")]
    larger_than: Option<ByteSize>,
    /// Only constants whose values take less than this
    #[arg(long, value_name = "SIZE")]
    smaller_than: Option<ByteSize>,
}

impl Choice {
    pub fn is_all(&self) -> bool {
        self.name.is_empty() && self.larger_than.is_none() && self.smaller_than.is_none()
    }

    /// Tells whether a constant of a file is chosen. One that cannot be decoded has any size, so that it is reported.
    pub fn test(&self) -> Result<impl Fn(&str, &Constant) -> bool + Sync> {
        let names = GlobSet::new(&self.name)?;
        let fits = |bytes: u64| {
            self.larger_than.is_none_or(|least| bytes > least.0) && self.smaller_than.is_none_or(|most| bytes < most.0)
        };
        Ok(move |file: &str, constant: &Constant| {
            let name = || constant.name.clone().unwrap_or_else(|| Place(file, constant.position).to_string());
            (names.is_empty() || names.is_match(name()))
                && constant.elements.as_ref().ok().map(export::size).is_none_or(fits)
        })
    }
}
