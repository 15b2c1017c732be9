//! The reader, through its public interface.

mod entries;
mod faults;
mod language;
mod projects;

use mlir_tablegen::Definitions;

/// One line, so that a test's own lines count from 2.
const TOY: &str = "def Toy : Dialect { let name = \"toy\"; } \
    class ToyOp<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;\n";

fn read(text: &str) -> Definitions {
    Definitions::from_text("Toy.td", &format!("{TOY}{text}"))
}

fn names(definitions: &Definitions) -> Vec<&str> {
    definitions.iter().map(|entry| &*entry.name).collect()
}

fn summary<'a>(definitions: &'a Definitions, name: &str) -> Option<&'a str> {
    definitions.get(name).unwrap_or_else(|| panic!("no {name} in {:?}", names(definitions))).summary.as_deref()
}

fn problems(definitions: &Definitions) -> Vec<String> {
    definitions.problems().iter().map(ToString::to_string).collect()
}
