//! The names of classes, multiclasses, records and global variables.
//!
//! `llvm-tblgen` reads one file with its includes at a time. We read all files at once, so a name may have several
//! definitions, and the file that uses it decides which one it means.

use foldhash::{HashMap, HashSet};

use super::records::Lets;
use super::value::{Scope, Variable};
use crate::syntax::{Class, FileId, Multiclass, Sources};

/// Classes, multiclasses and values each have names of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Class,
    Multiclass,
    Value,
}

#[derive(Clone, Copy)]
pub enum Global<'a> {
    Class(&'a Class<'a>, Scope<'a>, Lets<'a>),
    Multiclass(&'a Multiclass<'a>, Scope<'a>, Lets<'a>),
    Value(&'a Variable<'a>),
}

pub struct Globals<'a> {
    fallback: FileId,
    definitions: HashMap<(Namespace, &'a str), Vec<(FileId, Global<'a>)>>,
    /// What a name means in a file: its own definition, or the one that was chosen for it.
    meanings: HashMap<(FileId, Namespace, &'a str), Global<'a>>,
    /// For a file: the files that it includes, and those that are read together with it.
    visible: HashMap<FileId, [HashSet<FileId>; 2]>,
}

impl<'a> Globals<'a> {
    pub fn new(fallback: FileId) -> Self {
        let (definitions, meanings, visible) = Default::default();
        Self { fallback, definitions, meanings, visible }
    }

    pub fn define(&mut self, file: FileId, name: &'a str, global: Global<'a>) {
        let namespace = match global {
            Global::Class(..) => Namespace::Class,
            Global::Multiclass(..) => Namespace::Multiclass,
            Global::Value(_) => Namespace::Value,
        };
        let definitions = self.definitions.entry((namespace, name)).or_default();
        definitions.pop_if(|(earlier, _)| *earlier == file);
        definitions.push((file, global));
        self.meanings.insert((file, namespace, name), global);
    }

    /// A definition in a file that is not included still counts, in the last place: the include may have led nowhere.
    pub fn find(&mut self, sources: &Sources, file: FileId, namespace: Namespace, name: &'a str) -> Option<Global<'a>> {
        let definitions = self.definitions.get(&(namespace, name))?;
        if let [(_, only)] = definitions[..] {
            return Some(only);
        }
        if let Some(&global) = self.meanings.get(&(file, namespace, name)) {
            return Some(global);
        }
        let [included, together] = self
            .visible
            .entry(file)
            .or_insert_with(|| [sources.reached_from([file]), sources.reached_from(sources.reaching(file))]);
        let &(_, global) = definitions.iter().max_by_key(|&&(home, global)| {
            // `class Op;` only announces a class.
            let is_whole = !matches!(global, Global::Class(class, ..)
                if class.body.parents.is_empty() && class.body.fields.is_empty());
            let is_fallback = home == self.fallback;
            (included.contains(&home), together.contains(&home), is_fallback, is_whole, sources.nearness(home, file))
        })?;
        self.meanings.insert((file, namespace, name), global);
        Some(global)
    }
}
