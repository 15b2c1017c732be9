//! Huge files in the real Neovim, with a screen attached through its RPC: the time until colours
//! show, and how long each key keeps the editor from answering.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rmpv::Value;
use xshell::{Shell, cmd};

use super::inputs::argument_uses;
use crate::tools;

/// The names of operations get this colour, which nothing else has.
const COLOUR: u64 = 0x01_02_03;

/// Each column of the table, and its keys. The slowest key counts.
const KEYS: &[(&str, &[&str])] = &[
    ("scroll", &["50%", "<C-d>", "<C-d>", "<C-u>"]),
    ("o", &["o"]),
    ("typing", &["x", ".", "a", " ", "{", "<CR>", "x", ".", "b", "<CR>"]),
    ("}", &["}", "<Esc>"]),
    ("undo", &["u"]),
];

/// Long enough for the work that a key puts off, and for a request to the language server.
const AFTER_KEY: Duration = Duration::from_millis(400);

/// Long enough for the folds to be made, and for the language server to be sent the file.
const AFTER_OPENING: Duration = Duration::from_secs(10);

pub fn run(shell: &Shell, log: &Path) -> Result<()> {
    if tools::version("nvim", "--version").is_none() {
        println!("\nSkipped Neovim: it needs nvim on PATH.");
        return Ok(());
    }
    let home = tempfile::tempdir()?;
    let function = home.path().join("function.mlir");
    shell.write_file(&function, argument_uses(200_000))?;
    println!("\nNeovim, in ms: until colours show, the longest pause after opening, and the slowest of each key\n");
    let names: Vec<_> = KEYS.iter().map(|(name, _)| *name).collect();
    println!("| File | Server | open | pause | G | {} |\n{}|", names.join(" | "), "| --- ".repeat(names.len() + 5));
    for (server, flags) in [("no", &["--no-lsp"][..]), ("yes", &[])] {
        let setup = cmd!(shell, "cargo run --quiet --release --package mlir-syntax-cli -- setup neovim {flags...}");
        setup.env("XDG_DATA_HOME", home.path()).read()?;
        for (name, file) in [("the log", log), ("200,000 operations", &function)] {
            let times = measure(&mut Neovim::start(home.path())?, file, server == "yes")?;
            let times: Vec<_> = times.iter().map(|time| time.as_millis().to_string()).collect();
            println!("| {name} | {server} | {} |", times.join(" | "));
        }
    }
    Ok(())
}

fn measure(neovim: &mut Neovim, file: &Path, has_server: bool) -> Result<Vec<Duration>> {
    neovim.call("nvim_set_var", vec!["file".into(), std::path::absolute(file)?.to_string_lossy().as_ref().into()])?;
    let mut times = vec![
        neovim.until_coloured(":silent execute 'edit' fnameescape(g:file)<CR>")?,
        neovim.longest_pause(AFTER_OPENING)?,
        neovim.until_coloured("G")?,
    ];
    for (_, keys) in KEYS {
        let mut slowest = Duration::ZERO;
        for key in *keys {
            slowest = slowest.max(neovim.press(key)?).max(neovim.longest_pause(AFTER_KEY)?);
        }
        times.push(slowest);
    }
    let state = neovim.evaluate("[v:errmsg, undotree().seq_last, &modified, luaeval('#vim.lsp.get_clients()')]")?;
    let expected = Value::Array(vec!["".into(), 1.into(), 0.into(), u8::from(has_server).into()]);
    ensure!(state == expected, "Neovim's error, edits, unsaved state and servers are {state}, and not {expected}");
    Ok(times)
}

struct Neovim {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The numbers of the styles that have `COLOUR`.
    styles: Vec<Value>,
    drew_colour: bool,
    /// When the screen was first shown after that.
    coloured_at: Option<Instant>,
}

impl Neovim {
    fn start(home: &Path) -> Result<Self> {
        let mut command = Command::new("nvim");
        command.args(["--embed", "-n", "-i", "NONE"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.envs(["CONFIG", "DATA", "STATE"].map(|it| (format!("XDG_{it}_HOME"), home))).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let output = BufReader::new(output);
        let mut neovim = Self { child, input, output, styles: Vec::new(), drew_colour: false, coloured_at: None };
        let options = Value::Map(vec![("ext_linegrid".into(), true.into())]);
        neovim.call("nvim_ui_attach", vec![160.into(), 50.into(), options])?;
        neovim.call("nvim_command", vec![format!("highlight @keyword.function.mlir guifg=#{COLOUR:06x}").into()])?;
        Ok(neovim)
    }

    fn call(&mut self, method: &str, arguments: Vec<Value>) -> Result<Value> {
        let mut request = Vec::new();
        rmpv::encode::write_value(
            &mut request,
            &vec![0.into(), 1.into(), method.into(), Value::from(arguments)].into(),
        )?;
        self.input.write_all(&request)?;
        loop {
            let message = rmpv::decode::read_value(&mut self.output).context("Neovim has ended")?;
            match items(&message) {
                [_, _, Value::Nil, result] => return Ok(result.clone()),
                [_, _, error, _] => bail!("Neovim refused {method}: {error}"),
                _ => items(&message[2]).iter().for_each(|event| self.draw(event)),
            }
        }
    }

    /// An event is its name, and the arguments of each time that it happened.
    fn draw(&mut self, event: &Value) {
        for arguments in items(event).iter().skip(1) {
            match event[0].as_str() {
                Some("hl_attr_define") if arguments[1]["foreground"].as_u64() == Some(COLOUR) => {
                    self.styles.push(arguments[0].clone());
                }
                Some("grid_line") => {
                    self.drew_colour |= items(&arguments[3]).iter().any(|cell| self.styles.contains(&cell[1]));
                }
                Some("flush") if self.drew_colour => _ = self.coloured_at.get_or_insert_with(Instant::now),
                _ => {}
            }
        }
    }

    /// Neovim answers this only when it has handled its keys and drawn the screen.
    fn evaluate(&mut self, expression: &str) -> Result<Value> {
        self.call("nvim_eval", vec![expression.into()])
    }

    fn press(&mut self, keys: &str) -> Result<Duration> {
        let start = Instant::now();
        self.call("nvim_input", vec![keys.into()])?;
        self.evaluate("0")?;
        Ok(start.elapsed())
    }

    fn until_coloured(&mut self, keys: &str) -> Result<Duration> {
        (self.drew_colour, self.coloured_at) = (false, None);
        let start = Instant::now();
        self.press(keys)?;
        while start.elapsed() < AFTER_OPENING {
            if let Some(moment) = self.coloured_at {
                return Ok(moment - start);
            }
            self.evaluate("0")?;
        }
        bail!("Neovim showed no colours after {keys}")
    }

    fn longest_pause(&mut self, within: Duration) -> Result<Duration> {
        let (start, mut longest) = (Instant::now(), Duration::ZERO);
        while start.elapsed() < within {
            longest = longest.max(self.press("")?);
            sleep(Duration::from_millis(2));
        }
        Ok(longest)
    }
}

impl Drop for Neovim {
    fn drop(&mut self) {
        // The language server ends with its input.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
