//! The programs and paths that belong to this PHP.

use super::exceptions::scheduler_error;
use super::settings;
use super::zend::{Result, bytes, constant, ffi, sapi};
use crate::protocol::Launcher;
use crate::sys::process::{own_library, own_program, to_os};
use crate::timer::Php;
use bstr::{BString, ByteSlice};
use std::ffi::CStr;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

static EXTENSION: LazyLock<BString> = LazyLock::new(own_library);

/// PHP's own executables can all be a runtime. Apache and other programs that embed it cannot.
pub fn launcher() -> Launcher {
    let program = match sapi() {
        b"cli" | b"cli-server" | b"fpm-fcgi" | b"cgi-fcgi" => own_program(),
        _ => cli().unwrap_or_else(|| usual_cli().into_os_string().into_vec().into()),
    };
    Launcher { program, extension: EXTENSION.clone() }
}

/// What runs this process's calls and PHP commands.
pub fn php() -> Result<Php> {
    let binary = cli().ok_or_else(|| {
        let usual = usual_cli();
        scheduler_error(format!(
            "Cannot find the command-line PHP at {}; install it, or set scheduler.php_binary",
            usual.display()
        ))
    })?;
    Ok(Php { binary, extension: EXTENSION.clone() })
}

fn cli() -> Option<BString> {
    static FOUND: OnceLock<BString> = OnceLock::new();
    settings::php_binary().or_else(|| FOUND.get().cloned()).or_else(|| {
        let found = find_cli()?;
        Some(FOUND.get_or_init(|| found).clone())
    })
}

/// Never the `php` on the PATH, which may be another version.
fn find_cli() -> Option<BString> {
    let own = own_program();
    if sapi().starts_with(b"cli") {
        return Some(own);
    }
    let own = Path::new(to_os(&own));
    let (major, minor) = version();
    let (dotted, joined) = (format!("php{major}.{minor}"), format!("php{major}{minor}"));
    // Where several versions share a folder, `php` is a link to one of them.
    let is_ours = |name: &[u8]| {
        let digits: String = name.chars().filter(char::is_ascii_digit).collect();
        digits.is_empty() || digits == major.to_string() || digits.starts_with(&joined[3..])
    };
    let beside = own.ancestors().nth(2).map(|prefix| prefix.join("bin"));
    let folders = usual_cli().parent().map(PathBuf::from).into_iter().chain(beside);
    folders
        .flat_map(|folder| [&dotted, &joined, "php"].map(|name| folder.join(name)))
        .filter_map(|path| path.canonicalize().ok())
        .find(|path| path.is_file() && path.file_name().is_some_and(|name| is_ours(name.as_bytes())))
        .map(|path| path.into_os_string().into_vec().into())
}

fn version() -> (i64, i64) {
    ["PHP_MAJOR_VERSION", "PHP_MINOR_VERSION"].map(|name| constant(name).long().unwrap_or_default()).into()
}

fn usual_cli() -> PathBuf {
    let (major, minor) = version();
    Path::new(to_os(&bytes(&constant("PHP_BINDIR")).into())).join(format!("php{major}.{minor}"))
}

/// Against the script's working directory. Symlinks stay unresolved, so that a deploy can move them.
pub fn absolute(path: &BString) -> Result<BString> {
    if path.starts_with(b"/") {
        return Ok(path.clone());
    }
    // A threaded PHP keeps a working directory of its own for each request.
    let mut buffer = [0u8; libc::PATH_MAX as usize];
    // SAFETY: the buffer has the size that PHP assumes.
    let found = !unsafe { ffi::expand_filepath(c".".as_ptr(), buffer.as_mut_ptr().cast()) }.is_null();
    match CStr::from_bytes_until_nul(&buffer).map(CStr::to_bytes) {
        Ok(folder) if found && folder.starts_with(b"/") => {
            let whole: PathBuf = Path::new(to_os(&folder.into())).join(to_os(path)).components().collect();
            Ok(whole.into_os_string().into_vec().into())
        }
        _ => Err(scheduler_error(format!("Cannot find {path:?} without a working directory; give an absolute path"))),
    }
}

/// Whether this is FPM or Apache on its way to serving, and not just testing its configuration or printing something.
pub fn is_starting_server() -> bool {
    // The options that only ask, and those that take a value.
    let (asking, valued) = match sapi() {
        b"fpm-fcgi" => ("tvimh?", "cdypg"),
        b"apache2handler" => ("tvVlLMSh?", "CcDdEefk"),
        _ => return false,
    };
    !std::env::args_os().skip(1).any(|argument| match argument.as_bytes() {
        b"--test" | b"--version" | b"--info" | b"--modules" | b"--help" | b"--usage" | b"stop" | b"graceful-stop" => {
            true
        }
        [b'-', b'-', ..] => false,
        [b'-', letters @ ..] => {
            let mut letters = letters.iter().take_while(|letter| !valued.as_bytes().contains(letter));
            letters.any(|letter| asking.as_bytes().contains(letter))
        }
        _ => false,
    })
}
