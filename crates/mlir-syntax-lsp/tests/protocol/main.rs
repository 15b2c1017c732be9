//! Whole conversations with the server.

mod assistance;
mod client;
mod connection;
mod load;
mod names;
mod structure;
