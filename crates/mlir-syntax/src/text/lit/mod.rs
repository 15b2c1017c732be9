//! The syntax of lit's RUN lines and of FileCheck's directives. The splitter, `fmt` and the module
//! `lit` all read them here.
#![cfg_attr(not(feature = "lit"), allow(dead_code, reason = "only the module `lit` needs all of it"))]

pub(crate) mod blocks;
pub(crate) mod directive;
pub(crate) mod programs;
pub(crate) mod script;
pub(crate) mod shell;
