//! Where the bytes of an output go.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::draft::Draft;
use crate::bytes::stored::lock;

#[derive(Debug)]
pub(super) enum Sink {
    Draft(Arc<Mutex<Draft>>),
    /// A pipe or a device, which cannot be replaced.
    Device(File),
    /// With whether the run has files to finish even if nobody reads on.
    Stdout(Arc<AtomicBool>),
    Memory(Arc<Mutex<Vec<u8>>>),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Draft(draft) => lock(draft).file.write(bytes),
            Self::Device(file) => file.write(bytes),
            Self::Memory(all) => lock(all).write(bytes),
            Self::Stdout(has_files) => match print(bytes) {
                Err(error)
                    if error.kind() != io::ErrorKind::BrokenPipe
                        || !has_files.load(Ordering::Relaxed) =>
                {
                    Err(error)
                }
                _ => Ok(bytes.len()),
            },
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A terminal would obey the control characters in a user's labels, and so does not get them.
fn print(bytes: &[u8]) -> io::Result<()> {
    let (mut output, is_command) = (io::stdout(), |c: char| c.is_control() && !"\n\t".contains(c));
    let shown = output.is_terminal().then(|| String::from_utf8_lossy(bytes));
    let shown = shown.map(|text| text.replace(is_command, "\u{fffd}"));
    output.write_all(shown.as_ref().map_or(bytes, String::as_bytes)).and_then(|()| output.flush())
}
