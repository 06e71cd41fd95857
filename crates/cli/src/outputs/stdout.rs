//! Standard output as the place of an output.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hotelling_io::Sink;

#[derive(Debug)]
pub struct Stdout {
    /// Whether the run has files to finish even if nobody reads on.
    pub has_files: Arc<AtomicBool>,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let goes_on = |error: &io::Error| {
            error.kind() == io::ErrorKind::BrokenPipe && self.has_files.load(Ordering::Relaxed)
        };
        print(bytes).err().filter(|error| !goes_on(error)).map_or(Ok(bytes.len()), Err)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for Stdout {
    fn write_start(&mut self, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

/// A terminal would obey the control characters in a user's labels, and so does not get them.
fn print(bytes: &[u8]) -> io::Result<()> {
    let (mut output, is_command) = (io::stdout(), |c: char| c.is_control() && !"\n\t".contains(c));
    let shown = output.is_terminal().then(|| String::from_utf8_lossy(bytes));
    let shown = shown.map(|text| text.replace(is_command, "\u{fffd}"));
    output.write_all(shown.as_ref().map_or(bytes, String::as_bytes)).and_then(|()| output.flush())
}
