//! Whole conversations with the server.

mod assistance;
mod client;
mod completion;
mod connection;
mod formatting;
mod lit;
mod load;
mod names;
mod structure;
