//! The folder that `--mlir-print-ir-tree-dir` writes, as one log.
//!
//! Each operation has a folder, as `func_func_main`, within that of its parent. A dump's name has a counter for
//! each of those folders: `2_0_cse.mlir` is a function's dump 0, and follows its module's dump 2.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::diff::{Code, Locations};
use crate::{Piece, source};

/// Of the files below such a folder, the dumps, in the order in which one thread would have printed them.
///
/// The names do not tell which of two functions comes first, so the dumps of their modules are read for that.
pub fn dumps_in_order(files: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let dumps: Vec<_> = files.into_iter().filter_map(|path| Some((counters(&path)?, path))).collect();
    let mut own: HashMap<&Path, Vec<(usize, &Path)>> = HashMap::default();
    for (counters, path) in &dumps {
        own.entry(path.parent().unwrap_or(path)).or_default().extend(counters.last().map(|&last| (last, &**path)));
    }
    own.values_mut().for_each(|dumps| dumps.sort_unstable());
    let mut members: HashMap<&Path, HashMap<PathBuf, usize>> = HashMap::default();
    let keyed = dumps.iter().map(|(counters, path)| {
        // The outermost operation's folder first, and the dump's own last.
        let mut folders = Vec::from_iter(path.ancestors().skip(1).take(counters.len()));
        folders.reverse();
        let key = folders.iter().zip(counters).enumerate().map(|(depth, (folder, &counter))| {
            let rank = (0..depth).rev().find_map(|outer| {
                let dumps = own.get(folders[outer])?;
                let (_, nearest) = dumps[dumps.partition_point(|&(own, _)| own < counters[outer]).min(dumps.len() - 1)];
                let members = members.entry(nearest).or_insert_with(|| members_of(nearest));
                members.get(folder.strip_prefix(folders[outer]).ok()?).copied()
            });
            (rank.unwrap_or(usize::MAX), *folder, counter)
        });
        (key.collect(), path)
    });
    let mut keyed: Vec<(Vec<_>, _)> = keyed.collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, path)| path.clone()).collect()
}

/// `None` if the name is not as `2_0_cse.mlir`.
fn counters(path: &Path) -> Option<Vec<usize>> {
    let (numbers, _) = path.file_name()?.to_str()?.strip_suffix(".mlir")?.rsplit_once('_')?;
    Some(Vec::from_iter(numbers.split('_').map_while(|number| number.parse().ok()))).filter(|all| !all.is_empty())
}

/// The folders of the operations in a dump, from the dump's own, each with its place. A dump that cannot be read has none.
fn members_of(dump: &Path) -> HashMap<PathBuf, usize> {
    let code = Code::read(&Piece::new(source::read_file(dump).unwrap_or_default()), Locations::Ignored);
    let (tables, mut folders) = (code.tables(), Vec::<PathBuf>::new());
    /// Passes run on modules and functions, which nest no deeper.
    const DEEPEST: usize = 16;
    for (place, holder) in tables.holders.iter().enumerate() {
        let name = format!(
            "{}_{}",
            tables.name_of(place).replace('.', "_"),
            holder.symbol.as_deref().unwrap_or("no-symbol-name")
        );
        let outer = holder.parent.map(|parent| &folders[parent]).filter(|outer| outer.iter().count() < DEEPEST);
        folders.push(outer.map(|outer| outer.join(name)).unwrap_or_default());
    }
    folders.into_iter().enumerate().rev().map(|(place, folder)| (folder, place)).collect()
}
