//! Whole conversations with the server.

mod assistance;
mod client;
mod commands;
mod completion;
mod connection;
mod definitions;
mod formatting;
mod lit;
mod load;
mod names;
mod session;
mod structure;
mod workspace;
