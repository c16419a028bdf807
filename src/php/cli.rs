//! The way into the command line, which borrows PHP's readers and constructors so that both accept the same.

use super::api::{import_action, import_retry};
use super::convert::{time, value};
use super::settings::{self, Settings};
use super::zend::{
    Arg, Error, Export, Frame, Function, Result, Zval, builtin, bytes, construct, entries, function, sapi,
};
use super::{ids, programs};
use crate::cli::{self, Checked, Host, Maker};
use crate::client::Config;
use crate::sys::process::to_os;
use crate::timer::{Action, Bound, Name, Php, Retry, Span, Time, Value, Zone};
use bstr::BString;
use std::cell::Cell;
use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

pub const FUNCTIONS: &[&Function] = &[function!(r"Scheduler\Internal\command_line(array $arguments): int", run)];

unsafe extern "C" {
    fn php_check_open_basedir_ex(path: *const c_char, warn: c_int) -> c_int;
}

fn run(frame: &Frame) -> Result {
    if sapi() != b"cli" {
        return Err(Error::misuse("php-scheduler runs only in the command-line PHP"));
    }
    let [arguments] = frame.args();
    let words = entries(arguments.value).map(|(_, word)| to_os(&bytes(&word).into()).to_owned()).collect();
    let host = Interpreter { blamed: arguments, ended: Cell::new(None) };
    let status = cli::run(words, &host);
    host.ended.take().map_or(Ok(i64::from(status).export()), Err)
}

struct Interpreter<'a> {
    /// The readers want an argument to blame; only their words are kept.
    blamed: Arg<'a>,
    /// What has ended the script, which goes on once the command has unwound.
    ended: Cell<Option<Error>>,
}

impl Interpreter<'_> {
    fn checked<T>(&self, result: Result<T>) -> Checked<T> {
        let caught = |message: String| Error::misuse(reword(&message));
        result.map_err(|error| match error.reworded("Throwable", caught) {
            Error::Throw { message, .. } => message,
            ending => {
                self.ended.set(Some(ending));
                "PHP has ended".into()
            }
        })
    }

    fn read<T>(&self, text: &str, reader: impl FnOnce(Arg) -> Result<T>) -> Checked<T> {
        self.checked(reader(self.blamed.part(&text.export())))
    }
}

/// "X::__construct(): Argument #1 ($url) must ..." becomes "url must ...".
fn reword(message: &str) -> String {
    let parts = message.split_once("(): Argument #").and_then(|(_, rest)| rest.split_once("($")?.1.split_once(')'));
    parts.map_or(message.into(), |(name, problem)| format!("{name}{problem}"))
}

fn make<const N: usize>(class: &str, arguments: [Value; N]) -> Result {
    let mut values: [Zval; N] = std::array::from_fn(|_| Zval::null());
    for (value, argument) in values.iter_mut().zip(&arguments) {
        *value = value::export(argument)?;
    }
    construct(builtin(class), values)
}

impl Host for Interpreter<'_> {
    fn config(&self) -> Checked<Config> {
        self.checked(Settings::current().config())
    }

    fn php(&self) -> Checked<Php> {
        self.checked(programs::php())
    }

    fn bootstrap(&self) -> Option<BString> {
        settings::bootstrap()
    }

    fn may_open(&self, path: &Path) -> bool {
        // SAFETY: the path is a C string that outlives the call.
        CString::new(path.as_os_str().as_bytes())
            .is_ok_and(|path| unsafe { php_check_open_basedir_ex(path.as_ptr(), 0) } == 0)
    }

    fn new_id(&self) -> Checked<Name> {
        self.checked(ids::generate())
    }

    fn due(&self, text: &str, now: Time) -> Checked<Time> {
        self.read(text, |arg| time::due(arg, now))
    }

    fn bound(&self, text: &str, now: Time) -> Checked<Bound> {
        self.read(text, |arg| time::bound(arg, now))
    }

    fn delay(&self, text: &str, now: Time) -> Checked<Span> {
        self.read(text, |arg| time::delay(arg, now))
    }

    fn interval(&self, text: &str) -> Checked<Span> {
        self.read(text, |arg| time::interval(arg, "`php-scheduler cron`"))
    }

    fn span(&self, text: &str) -> Checked<Span> {
        self.read(text, time::span)
    }

    fn zone(&self, name: Option<&str>) -> Checked<Zone> {
        self.checked(time::zone(self.blamed.part(&name.export())).and_then(|zone| time::rules(&zone)))
    }

    fn action(&self, maker: Maker) -> Checked<Action> {
        let object = match maker {
            Maker::Http(arguments) => make(r"Scheduler\Http", arguments),
            Maker::Webhook(arguments) => make(r"Scheduler\Webhook", arguments),
            Maker::Call(arguments) => make(r"Scheduler\Call", arguments),
            Maker::Command(arguments) => make(r"Scheduler\Command", arguments),
        };
        let action = object.and_then(|object| import_action(self.blamed.part(&object)));
        self.checked(action.map(Arc::unwrap_or_clone))
    }

    fn retry(&self, [attempts, delay, factor]: [Value; 3], max_delay: Option<Value>) -> Checked<Retry> {
        let object = match max_delay {
            Some(max_delay) => make(r"Scheduler\Retry", [attempts, delay, factor, max_delay]),
            None => make(r"Scheduler\Retry", [attempts, delay, factor]),
        };
        self.checked(object.and_then(|object| import_retry(self.blamed.part(&object))))
    }
}
