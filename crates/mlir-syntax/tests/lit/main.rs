//! Lit tests: findings, navigation, and FileCheck as the judge.
#![cfg(feature = "lit")]

mod filecheck;
mod findings;
mod navigation;
