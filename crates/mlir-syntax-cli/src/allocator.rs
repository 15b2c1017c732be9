//! A tree is millions of small blocks, which mimalloc hands out faster than the system does.

use std::ffi::c_void;

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};
use mlir_syntax::tree_sitter::{self, Allocator};

use crate::report::note;

/// Gives tree-sitter mimalloc. Rust keeps the system's allocator, which grows a long text without a copy.
///
/// # Safety
///
/// No other thread may run, and tree-sitter must not have been called.
pub unsafe fn install() {
    // SAFETY: the functions are of one family, align as libc's do, and never give null.
    unsafe { tree_sitter::set_allocator(Some(Allocator { malloc, calloc, realloc, free: mi_free })) }
}

unsafe extern "C" fn malloc(size: usize) -> *mut c_void {
    checked(unsafe { mi_malloc(size) })
}

unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    checked(unsafe { mi_calloc(count, size) })
}

unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
    checked(unsafe { mi_realloc(block, size) })
}

fn checked(block: *mut c_void) -> *mut c_void {
    if block.is_null() {
        note("out of memory while parsing; a lower --memory-limit refuses such input before it is parsed");
        mlir_syntax_host::temporary::clean_up_and_exit(2);
    }
    block
}
