//! The files that commands read and write. `-` is standard input or output.

use super::failure::{Code, Failure, Result};
use super::host::Host;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::Path;

/// Room for the largest action with every byte escaped.
const LONGEST_LINE: u64 = 8 << 20;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

fn permit(host: &dyn Host, path: &Path) -> io::Result<()> {
    if host.may_open(path) { Ok(()) } else { Err(io::Error::other("open_basedir does not allow it")) }
}

/// Lines, without their ends or a byte order mark.
pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    name: String,
    /// Of a regular file.
    pub size: Option<u64>,
    pub bytes_read: u64,
    /// Of the last line that was read.
    pub number: u64,
}

impl Lines {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Self> {
        let (source, name, size): (Box<dyn Read>, _, _) = if !is_standard(path) {
            let file = permit(host, path).and_then(|()| File::open(path));
            let file = file.map_err(|error| Code::Input.because(format!("Cannot read {}: {error}", path.display())))?;
            let size = file.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len());
            (Box::new(file), path.display().to_string(), size)
        } else if io::stdin().is_terminal() {
            return Err(Code::Input.because("Name a file, or send one to standard input"));
        } else {
            (Box::new(io::stdin()), "standard input".into(), None)
        };
        Ok(Self { reader: BufReader::with_capacity(64 << 10, source), name, size, bytes_read: 0, number: 0 })
    }

    pub fn read(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        let read = self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = read.map_err(|error| Code::Input.because(format!("Cannot read {}: {error}", self.name)))? as u64;
        if length == 0 {
            return Ok(None);
        }
        (self.number, self.bytes_read) = (self.number + 1, self.bytes_read + length);
        match line.as_slice() {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if self.number == 1 => {
                return Err(self.refuse("it is UTF-16; save it as UTF-8"));
            }
            [0x1f, 0x8b, ..] if self.number == 1 => return Err(self.refuse("it is compressed; send it through gunzip")),
            _ if length == LONGEST_LINE => {
                return Err(self.refuse(format!("it is longer than {} MiB", LONGEST_LINE >> 20)));
            }
            [0xef, 0xbb, 0xbf, ..] => drop(line.drain(..3)),
            _ => {}
        }
        while line.pop_if(|last| b"\r\n".contains(last)).is_some() {}
        if line.trim_ascii().contains(&b'\r') {
            return Err(self.refuse("it has a carriage return inside; save the file with LF or CRLF line ends"));
        }
        Ok(Some(line))
    }

    /// Blames the last line that was read.
    pub fn refuse(&self, problem: impl std::fmt::Display) -> Failure {
        Code::Input.because(format!("Line {} of {}: {problem}", self.number, self.name))
    }
}

/// A regular file is replaced only once `fill` has succeeded and its bytes are on disk. Only its owner can read it.
pub fn write<T>(host: &dyn Host, path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    fn buffered<T>(sink: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut sink = BufWriter::with_capacity(64 << 10, sink);
        fill(&mut sink).and_then(|result| Ok(sink.flush().map(|()| result)?))
    }
    if is_standard(path) {
        return buffered(io::stdout().lock(), fill);
    }
    let refuse = |error: io::Error| Code::Input.because(format!("Cannot write {}: {error}", path.display()));
    permit(host, path).map_err(refuse)?;
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return buffered(File::create(path).map_err(refuse)?, fill);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(refuse)?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new().prefix(".php-scheduler-").tempfile_in(folder).map_err(refuse)?;
    let result = buffered(draft.as_file(), fill)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failed| refuse(failed.error))?;
    File::open(folder).and_then(|folder| folder.sync_all())?;
    Ok(result)
}
