//! Tells `setup` the system to build a parser for: the `cc` crate chooses a compiler by it.

fn main() {
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET").expect("cargo sets it"));
    println!("cargo::rerun-if-changed=build.rs");
}
