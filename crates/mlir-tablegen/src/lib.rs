//! Reads the operations, types, attributes and passes of an MLIR project from its TableGen (`.td`) files. It needs no
//! build and no LLVM, not even LLVM's own `.td` files.
//!
//! ```
//! use mlir_tablegen::Definitions;
//!
//! let definitions = Definitions::from_text("Toy.td", r#"
//!     def Toy_Dialect : Dialect { let name = "toy"; }
//!     class Toy_Op<string mnemonic> : Op<Toy_Dialect, mnemonic>;
//!     def IsZeroOp : Toy_Op<"is_zero"> {
//!       let summary = "Compares with zero";
//!       let arguments = (ins F64:$input);
//!       let results = (outs I1);
//!     }
//! "#);
//! let is_zero = definitions.get("toy.is_zero").unwrap();
//! assert_eq!(is_zero.summary.as_deref(), Some("Compares with zero"));
//! assert_eq!(is_zero.operands[0].constraint.as_deref(), Some("F64"));
//! assert_eq!(is_zero.result_type(0, 1), Some("i1"));
//! ```
//!
//! [`Definitions::of_project`] reads a whole checkout. Reading never fails: what cannot be evaluated is left out, and
//! a broken file is listed in [`Definitions::problems`].

// The parser is our own. tree-sitter-tablegen links an older tree-sitter than ours, and fails on operators that MLIR
// uses. The other crates for TableGen are bindings to LLVM.
mod definition;
mod eval;
mod ods;
mod page;
mod search;
mod syntax;
mod table;

pub use definition::{Definition, Kind, Member, PassOption, Problem};
pub use search::find_files;
pub use table::Definitions;
