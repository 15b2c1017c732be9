//! The third layer: what names refer to, which types values have, and what constants hold.

pub(crate) mod names;
pub(crate) mod types;
pub(crate) mod values;
