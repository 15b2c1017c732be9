//! `cargo xtask typing`: a real editor retypes functions line by line, with no indent of the typist's own. The
//! measure is how many lines `fmt` then moves.

mod emacs;
mod helix;
mod neovim;
mod sample;
mod vscode;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use mlir_syntax::Piece;
use mlir_syntax::format::Formatter;
use xshell::{Shell, cmd};

use sample::Function;

#[derive(Args)]
pub struct Typing {
    /// A folder of .mlir files to take the functions from
    folder: PathBuf,
    /// Only these editors
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    editor: Vec<Editor>,
    /// How many functions to retype
    #[arg(long, default_value = "200")]
    count: usize,
    /// Another seed takes other functions
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Print each function that went wrong, with `!` before the lines that move
    #[arg(long)]
    show: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Editor {
    Neovim,
    Helix,
    HelixUnpaired,
    Vscode,
    Emacs,
}

/// Has an editor type each function into an empty buffer, and returns the texts. It gets an empty folder for a
/// home, the path of `mlir-syntax`, and the lines of each function without their indents.
type Driver = fn(shell: &Shell, home: &Path, binary: &Path, functions: &[Vec<String>]) -> Result<Vec<String>>;

impl Editor {
    fn driver(self) -> Driver {
        match self {
            Self::Neovim => neovim::retype,
            Self::Helix => helix::retype,
            Self::HelixUnpaired => helix::retype_unpaired,
            Self::Vscode => vscode::retype,
            Self::Emacs => emacs::retype,
        }
    }
}

impl Typing {
    pub fn run(self, shell: &Shell) -> Result<()> {
        let functions = sample::under(&self.folder, self.count, self.seed)?;
        let lines: Vec<_> = functions.iter().map(|function| function.lines.clone()).collect();
        cmd!(shell, "cargo build --quiet --bin mlir-syntax").quiet().run()?;
        let binary = crate::root().join("target/debug/mlir-syntax");
        let wrapped = functions.iter().filter(|function| function.has_wrapped_operation).count();
        println!("\nTyping {} functions, of which {wrapped} have a wrapped operation\n", functions.len());
        println!(
            "| Editor | Lines that `fmt` moves | Of those that start an operation | Functions that parse otherwise |"
        );
        println!("{}|", "| --- ".repeat(4));
        for editor in if self.editor.is_empty() { Editor::value_variants() } else { &self.editor } {
            let typed = editor.driver()(shell, tempfile::tempdir()?.path(), &binary, &lines)?;
            ensure!(typed.len() == functions.len(), "{editor:?} gave back {} functions", typed.len());
            let mut tally = Tally::default();
            for (function, typed) in functions.iter().zip(typed) {
                tally.add(function, &typed, self.show)?;
            }
            println!("| {editor:?} | {} | {} | {} |", tally.lines, tally.starts, tally.functions);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Share {
    wrong: usize,
    all: usize,
}

impl Share {
    fn count(&mut self, is_wrong: bool) {
        self.wrong += usize::from(is_wrong);
        self.all += 1;
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} ({:.2}%)", self.wrong, self.all, 100.0 * self.wrong as f64 / self.all as f64)
    }
}

#[derive(Default)]
struct Tally {
    /// Those that are not blank.
    lines: Share,
    starts: Share,
    /// An indent can make a clause of an operation without a prefix, or the reverse, and `fmt` would not notice.
    functions: Share,
}

impl Tally {
    fn add(&mut self, function: &Function, typed: &str, show: bool) -> Result<()> {
        let found: Vec<_> = typed.trim_end().lines().map(str::trim).collect();
        ensure!(found == function.lines, "the editor changed more than the indents of {}:\n{typed}", function.place);
        let piece = Piece::new(typed);
        let edits = Formatter::default().edits(&piece);
        let mut moved = vec![edits.is_err(); found.len()];
        for (blanks, _) in edits.unwrap_or_default() {
            let at = piece.position(blanks.start);
            if let Some(moves) = moved.get_mut(at.line - 1).filter(|_| at.column == 1) {
                *moves = true;
            }
        }
        let before = (self.lines.wrong, self.functions.wrong);
        (0..found.len()).filter(|&at| !found[at].is_empty()).for_each(|at| self.lines.count(moved[at]));
        function.starts.iter().for_each(|&at| self.starts.count(moved[at]));
        self.functions.count(sample::starts(&piece) != function.starts);
        if show && before != (self.lines.wrong, self.functions.wrong) {
            eprintln!("{}", function.place);
            typed.lines().zip(moved).for_each(|(line, moves)| eprintln!("{} {line}", if moves { '!' } else { ' ' }));
        }
        Ok(())
    }
}

#[test]
fn lines_that_move_are_counted() {
    let function = Function::new("x.f @f() {\n  x.a %b\n    ins(%c)\n\n  x.d\n}", String::new()).unwrap();
    let mut tally = Tally::default();
    tally.add(&function, "x.f @f() {\n  x.a %b\n  ins(%c)\n  \nx.d \n}\n", false).unwrap();
    assert_eq!(format!("{}, {}", tally.lines, tally.starts), "2 of 5 (40.00%), 1 of 3 (33.33%)");
    assert!(function.has_wrapped_operation && tally.add(&function, "x.f @f() {\n}", false).is_err());
}
