//! An action in an export: the arguments of its PHP constructor, which checks them again on the way in.

use super::Exact;
use super::progress::RunForm;
use super::scalar::Bytes;
use crate::cli::host::{Checked, Host, Maker, list, map, nullable, text, with_json};
use crate::timer::{Action, Body, Call, Command, Http, Key, Php, Value, Webhook, check};
use base64::prelude::{BASE64_STANDARD, Engine};
use bstr::BString;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum ActionForm {
    Http {
        url: String,
        method: Option<String>,
        headers: Option<Exact>,
        body: Option<Exact>,
        json: Option<String>,
    },
    Webhook {
        url: String,
        json: String,
        secret: String,
    },
    Call {
        callable: Exact,
        arguments: Option<Exact>,
        failed_run: Option<Box<RunForm>>,
        bootstrap: Option<Bytes>,
        php: Option<PhpForm>,
    },
    Command {
        argv: Exact,
        cwd: Option<Bytes>,
        env: Option<Exact>,
        php: Option<PhpForm>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhpForm {
    binary: Bytes,
    extension: Bytes,
}

impl From<Action> for ActionForm {
    fn from(action: Action) -> Self {
        let unless_empty = |array: Value| (array != Value::Array(Vec::new())).then_some(Exact(array));
        let form = |php: Php| PhpForm { binary: Bytes(php.binary), extension: Bytes(php.extension) };
        match action {
            Action::Http(Http { url, method, headers, body, .. }) => {
                let headers = list(headers.iter().map(|(name, value)| bstr::join(": ", [name.as_bytes(), value])));
                let (body, json) = match body {
                    None => (None, None),
                    Some(Body::Raw(bytes)) => (Some(Exact(Value::String(bytes))), None),
                    Some(Body::Form { fields, .. }) => (Some(Exact(fields)), None),
                    Some(Body::Json(json)) => (None, Some(json)),
                };
                Self::Http { url, method, headers: unless_empty(headers), body, json }
            }
            Action::Webhook(Webhook { url, json, key, .. }) => {
                Self::Webhook { url, json, secret: format!("whsec_{}", BASE64_STANDARD.encode(key)) }
            }
            Action::Call(Call { callable, mut arguments, bootstrap, php }) => {
                let failed_run = match arguments.pop_if(|(_, last)| matches!(last, Value::Run(_))) {
                    Some((_, Value::Run(run))) => Some(Box::new((*run).into())),
                    _ => None,
                };
                let (arguments, bootstrap) = (unless_empty(Value::Array(arguments)), bootstrap.map(Bytes));
                Self::Call { callable: Exact(callable), arguments, failed_run, bootstrap, php: Some(form(php)) }
            }
            Action::Command(Command { argv, cwd, env, php }) => Self::Command {
                argv: Exact(list(argv)),
                cwd: cwd.map(Bytes),
                env: unless_empty(map(&env)),
                php: php.map(form),
            },
        }
    }
}

impl ActionForm {
    pub fn check(self, host: &dyn Host) -> Checked<Action> {
        let array = |given: Option<Exact>| given.map_or(Value::Array(Vec::new()), |given| given.0);
        let path = |given: &Option<Bytes>| nullable(given.as_ref().map(|path| &path.0));
        match self {
            Self::Http { url, method, headers, body, json } => {
                let body = body.map_or(Value::Null, |body| body.0);
                with_json(host.action(Maker::Http([text(url), nullable(method), array(headers), body]))?, json)
            }
            Self::Webhook { url, json, secret } => {
                with_json(host.action(Maker::Webhook([text(url), Value::Null, text(secret)]))?, Some(json))
            }
            Self::Call { callable, arguments, failed_run, bootstrap, php } => {
                let mut action = host.action(Maker::Call([callable.0, array(arguments), path(&bootstrap)]))?;
                if let Action::Call(call) = &mut action {
                    // Only a line that was written by hand takes this PHP and its scheduler.bootstrap.
                    if let Some(php) = php {
                        call.php = php.check()?;
                        call.bootstrap.take_if(|_| bootstrap.is_none());
                    }
                    if let Some(run) = failed_run {
                        call.arguments
                            .push((Key::Int(call.arguments.len() as i64), Value::Run(Box::new(run.check()?))));
                    }
                }
                Ok(action)
            }
            Self::Command { argv, cwd, env, php } => {
                let mut action = host.action(Maker::Command([argv.0, path(&cwd), array(env)]))?;
                if let (Action::Command(command), Some(php)) = (&mut action, php) {
                    command.php = Some(php.check()?);
                }
                Ok(action)
            }
        }
    }
}

impl PhpForm {
    fn check(self) -> Checked<Php> {
        let path = |Bytes(path): Bytes| -> Checked<BString> {
            let path = check::c_text(&path).ok().filter(|path| (1..=4096).contains(&path.len()));
            Ok(path.ok_or("php must hold the paths of a binary and of an extension")?)
        };
        Ok(Php { binary: path(self.binary)?, extension: path(self.extension)? })
    }
}
