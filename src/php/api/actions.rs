//! `Scheduler\Action` and its four classes. Each object carries the action that its constructor checked.

use crate::php::convert::value;
use crate::php::zend::{
    Arg, Class, Error, Export, Frame, Kind, Result, Zval, bytes, entries, function, list, map, native, quoted,
    type_name,
};
use crate::php::{programs, settings};
use crate::sign;
use crate::timer::{Action, Body, Call, Command, Http, Key, Value, Webhook, check, limits};
use bstr::{BString, ByteSlice};
use std::sync::Arc;

const INTERFACE: &str = r"Scheduler\Action";

pub static ACTION: Class = Class::new(INTERFACE, Kind::Interface);

pub static HTTP: Class = Class::new(r"Scheduler\Http", Kind::Derived)
    .based_on(INTERFACE)
    .properties(&["string $url", "?string $method", "array $headers", "array|string|null $body", "mixed $json"])
    .methods(&[function!(
        "__construct(string $url, ?string $method = null, array $headers = [], array|string|null $body = null,
            mixed $json = null)",
        |frame| {
            let args @ [url, method, headers, body, json] = frame.args();
            construct(frame, &HTTP, http(args)?, [given(url), given(method), array(headers), given(body), given(json)])
        },
    )]);

pub static WEBHOOK: Class = Class::new(r"Scheduler\Webhook", Kind::Secret)
    .based_on(INTERFACE)
    .properties(&["string $url", "mixed $json"])
    .methods(&[function!("__construct(string $url, mixed $json, #[SensitiveParameter] string $secret)", |frame| {
        let args @ [url, json, _] = frame.args();
        construct(frame, &WEBHOOK, webhook(args)?, [given(url), given(json)])
    })]);

pub static CALL: Class = Class::new(r"Scheduler\Call", Kind::Derived)
    .based_on(INTERFACE)
    .properties(&["array|string $callable", "array $arguments", "?string $bootstrap"])
    .methods(&[function!(
        "__construct(array|string $callable, array $arguments = [], ?string $bootstrap = null)",
        |frame| {
            let args @ [callable, arguments, bootstrap] = frame.args();
            construct(frame, &CALL, call(args)?, [given(callable), array(arguments), given(bootstrap)])
        },
    )]);

pub static COMMAND: Class = Class::new(r"Scheduler\Command", Kind::Derived)
    .based_on(INTERFACE)
    .properties(&["array $argv", "?string $cwd", "array $env"])
    .methods(&[
        function!("__construct(array $argv, ?string $cwd = null, array $env = [])", |frame| {
            let args @ [argv, cwd, env] = frame.args();
            construct(frame, &COMMAND, command(args)?, [given(argv), given(cwd), array(env)])
        }),
        function!(r"static php(string $script, string ...$arguments): Scheduler\Command", php_command),
    ]);

fn given(arg: Arg) -> Zval {
    arg.value.export()
}

fn array(arg: Arg) -> Zval {
    arg.given().map_or_else(Zval::new_array, given)
}

fn construct<const N: usize>(frame: &Frame, class: &Class, action: Action, properties: [Zval; N]) -> Result {
    class.initialize(frame.this(), properties)?;
    native::set_state(frame.this(), Arc::new(action));
    Ok(Zval::null())
}

/// What an `Action|string` argument asks for, if this PHP may ask for it.
pub fn import(arg: Arg) -> Result<Arc<Action>> {
    let action = match native::state::<Arc<Action>>(arg.value) {
        Some(action) => Arc::clone(&action),
        None if arg.value.is_string() => Arc::new(Action::Http(arg.check(Http::new(arg.bytes()))?)),
        None => Arc::new(revive(arg)?),
    };
    if action.host().is_none() {
        settings::require_exec()?;
    }
    Ok(action)
}

/// An object whose constructor has not run, such as one from `unserialize()`.
fn revive(arg: Arg) -> Result<Action> {
    fn with<const N: usize>(arg: Arg, class: &Class, build: fn([Arg; N]) -> Result<Action>) -> Option<Result<Action>> {
        let revive = || build(class.read(arg.value)?.each_ref().map(|value| arg.part(value)));
        class.is_class_of(arg.value).then(revive)
    }
    with(arg, &HTTP, http).or_else(|| with(arg, &CALL, call)).or_else(|| with(arg, &COMMAND, command)).unwrap_or_else(
        || {
            let given = type_name(arg.value);
            Err(arg.mistyped(format!(r"must be a URL, or a Scheduler\Http, Webhook, Call or Command, {given} given")))
        },
    )
}

pub fn export(action: &Arc<Action>) -> Result {
    let object = match &**action {
        Action::Http(http) => {
            let (body, json) = match &http.body {
                None => Default::default(),
                Some(Body::Raw(body)) => (body.export(), Zval::null()),
                Some(Body::Form { fields, .. }) => (value::export(fields)?, Zval::null()),
                Some(Body::Json(json)) => (Zval::null(), value::decode_json(json)?),
            };
            HTTP.object([http.url.export(), http.method.as_ref().export(), export_headers(&http.headers), body, json])
        }
        Action::Webhook(webhook) => WEBHOOK.object([webhook.url.export(), value::decode_json(&webhook.json)?]),
        Action::Call(Call { callable, arguments, bootstrap, .. }) => {
            CALL.object([value::export(callable)?, value::export_array(arguments)?, bootstrap.as_ref().export()])
        }
        Action::Command(Command { argv, cwd, env, .. }) => {
            let env = map(env.iter().map(|(name, value)| (name, value.export())));
            COMMAND.object([list(argv.iter().map(Export::export)), cwd.as_ref().export(), env])
        }
    }?;
    native::set_state(&object, Arc::clone(action));
    Ok(object)
}

/// A name that is there more than once gets a list.
fn export_headers(headers: &[(String, BString)]) -> Zval {
    let mut sorted: Vec<_> = headers.iter().collect();
    sorted.sort_by_key(|(name, _)| name);
    let grouped = sorted.chunk_by(|one, other| one.0 == other.0).map(|lines| match lines {
        [(name, value)] => (name, value.export()),
        _ => (&lines[0].0, list(lines.iter().map(|(_, value)| value.export()))),
    });
    // The first pass gives each name its place, and the second its value.
    map(headers.iter().map(|(name, _)| (name, Zval::null())).chain(grouped))
}

/// The largest part is to blame for the size of the whole.
fn sized(action: Action, blamed: Arg) -> Result<Action> {
    blamed.check(check::size(&action)).map(|()| action)
}

fn http([url, method, headers, body, json]: [Arg; 5]) -> Result<Action> {
    let mut http = url.check(Http::new(url.bytes()))?;
    http.method = method.optional(|method| method.check(check::method(method.bytes())))?;
    http.headers = import_headers(headers)?;
    http.body = match (body.given(), json.given()) {
        (Some(_), Some(_)) => return Err(json.invalid("must be null when argument #4 ($body) is given")),
        (Some(_), None) if body.value.is_array() => {
            Some(Body::Form { fields: value::import(body)?, encoded: value::form(body)? })
        }
        (Some(_), None) => Some(Body::Raw(limited(body, body.bytes())?.into())),
        (None, Some(_)) => Some(Body::Json(value::json(json)?)),
        (None, None) => None,
    };
    sized(Action::Http(http), body.given().or(json.given()).unwrap_or(headers))
}

fn limited<'a>(arg: Arg, bytes: &'a [u8]) -> Result<&'a [u8]> {
    if bytes.len() > limits::ACTION_BYTES { Err(arg.invalid(check::TOO_LARGE)) } else { Ok(bytes) }
}

/// `'Name' => 'value'`, `'Name' => ['one', 'two']`, or `'Name: value'` as for curl.
fn import_headers(arg: Arg) -> Result<Vec<(String, BString)>> {
    value::weigh(arg)?;
    let mut headers = Vec::new();
    for (name, values) in entries(arg.value) {
        let values = if values.is_array() { values } else { list([values]) };
        for (_, value) in entries(&values) {
            let value = text(arg.part(&value))?;
            let line = if name.is_string() { Some((bytes(&name), &value[..])) } else { value.split_once_str(":") };
            let (name, value) = arg.check(line.ok_or(r#"must hold 'Name' => 'value' or 'Name: value'"#))?;
            headers.push(arg.check(check::header(name, value))?);
        }
    }
    Ok(headers)
}

fn text(part: Arg) -> Result<BString> {
    part.text()?
        .ok_or_else(|| part.invalid(format!("must hold only strings and numbers, {} given", type_name(part.value))))
}

fn webhook([url, json, secret]: [Arg; 3]) -> Result<Action> {
    let (text, parsed) = url.check(check::url(url.bytes()))?;
    sign::check_literal(&parsed, sign::is_public)
        .map_err(|address| url.invalid(format!("must be a public address, {address} given")))?;
    let (body, key) = (value::json(json)?, secret.check(sign::decode_secret(secret.bytes()))?);
    sized(Action::Webhook(Webhook { url: text.into(), host: check::host(&parsed), json: body, key }), json)
}

fn call([callable, arguments, bootstrap]: [Arg; 3]) -> Result<Action> {
    let name = callable_name(callable)?;
    let values = match arguments.optional(value::import)? {
        Some(Value::Array(values)) => values,
        _ => Vec::new(),
    };
    if !values.is_sorted_by_key(|(key, _)| matches!(key, Key::String(_))) {
        return Err(arguments.invalid("must not have a positional argument after a named one"));
    }
    let bootstrap = match bootstrap.optional(|file| path(file, file.bytes()))? {
        None => settings::bootstrap().as_ref().map(programs::absolute).transpose()?,
        given => given,
    };
    sized(Action::Call(Call { callable: name, arguments: values, bootstrap, php: programs::php()? }), arguments)
}

/// Only its form is checked: the code may be one that only the worker loads.
fn callable_name(arg: Arg) -> Result<Value> {
    fn is_name(name: &[u8]) -> bool {
        let is_word = |word: &[u8]| {
            word.first().is_some_and(|first| !first.is_ascii_digit())
                && word.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii())
        };
        name.strip_prefix(b"\\").unwrap_or(name).split_str("\\").all(is_word)
    }
    let refuse = |given: String| -> Error {
        arg.invalid(format!("must name a function, a method or an invokable class, {given} given"))
    };
    if arg.value.is_string() {
        let name = limited(arg, arg.bytes().trim_ascii())?;
        return if name.splitn_str(2, "::").all(is_name) {
            Ok(Value::String(name.into()))
        } else {
            Err(refuse(quoted(name)))
        };
    }
    let pair = arg.value.array().filter(|pair| pair.len() == 2);
    match pair.and_then(|pair| pair.get_index(0).zip(pair.get_index(1))) {
        Some((object, _)) if object.object().is_some() => {
            Err(arg
                .invalid(format!("must name a class, since an object cannot be stored, {} given", type_name(object))))
        }
        Some((class, method)) if is_name(bytes(class)) && is_name(bytes(method)) => {
            let parts =
                (0..).zip([class, method]).map(|(key, part)| (Key::Int(key), Value::String(bytes(part).into())));
            Ok(Value::Array(parts.collect()))
        }
        _ => Err(refuse("an array other than [Class::class, 'method']".into())),
    }
}

fn path(arg: Arg, path: &[u8]) -> Result<BString> {
    if path.is_empty() {
        return Err(arg.invalid("must not be empty"));
    }
    programs::absolute(&arg.check(check::c_text(limited(arg, path)?))?)
}

fn command([words, cwd, variables]: [Arg; 3]) -> Result<Action> {
    let word = |arg: Arg| arg.check(check::c_text(&text(arg)?));
    value::weigh(words).and(value::weigh(variables))?;
    if !(0..).zip(entries(words.value)).all(|(index, (key, _))| key.long() == Some(index)) {
        return Err(words.invalid("must be a list"));
    }
    let mut argv = entries(words.value).map(|(_, value)| word(words.part(&value))).collect::<Result<Vec<_>>>()?;
    let program =
        words.check(argv.first_mut().filter(|program| !program.is_empty()).ok_or("must start with a program"))?;
    let cwd = cwd.optional(|cwd| path(cwd, cwd.bytes()))?;
    // A relative path means what it does to the caller, unless the command has a folder of its own.
    if cwd.is_none() && program.contains(&b'/') {
        *program = programs::absolute(program)?;
    }
    let php = programs::php().ok().filter(|php| php.binary == *program);
    let env = entries(variables.value).map(|(name, value)| match bytes(&name) {
        name if name.is_empty() || name.find_byteset(b"=\0").is_some() => {
            Err(variables.invalid("must have the names of variables as its keys"))
        }
        name => Ok((name.into(), word(variables.part(&value))?)),
    });
    sized(Action::Command(Command { argv, cwd, env: env.collect::<Result<_>>()?, php }), words)
}

fn php_command(frame: &Frame) -> Result {
    let ([script], php) = (frame.args(), programs::php()?);
    let start = [Ok(php.binary.clone()), path(script, script.bytes())];
    let mut bytes = 0;
    let arguments = frame.rest(1).map(|word| {
        bytes += word.bytes().len() + 1;
        word.check(if bytes > limits::ACTION_BYTES { Err(check::TOO_LARGE) } else { check::c_text(word.bytes()) })
    });
    let argv = start.into_iter().chain(arguments).collect::<Result<_>>()?;
    export(&Arc::new(sized(Action::Command(Command { argv, cwd: None, env: Vec::new(), php: Some(php) }), script)?))
}
