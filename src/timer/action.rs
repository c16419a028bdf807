//! What a timer does.

use super::{HOUR, Key, MINUTE, Run, Span, Value};
use bstr::BString;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Http(Http),
    Webhook(Webhook),
    Call(Call),
    Command(Command),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Http {
    pub url: String,
    /// `host:port` of the URL, which requests in flight are counted by.
    pub host: String,
    /// `None` is GET, or POST with a body.
    pub method: Option<String>,
    pub headers: Vec<(String, BString)>,
    pub body: Option<Body>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Raw(BString),
    Form { fields: Value, encoded: String },
    Json(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Webhook {
    pub url: String,
    pub host: String,
    pub json: String,
    /// The secret's decoded bytes.
    pub key: BString,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// A string, or an array of class and method.
    pub callable: Value,
    pub arguments: Vec<(Key, Value)>,
    /// Absolute, with symlinks unresolved, so that a deploy can move them.
    pub bootstrap: Option<BString>,
    pub php: Php,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub argv: Vec<BString>,
    pub cwd: Option<BString>,
    pub env: Vec<(BString, BString)>,
    /// Set when `argv[0]` is this PHP, which then gets the extension too.
    pub php: Option<Php>,
}

/// The CLI that matches the caller's PHP, and the extension built for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Php {
    pub binary: BString,
    pub extension: BString,
}

impl Action {
    /// The host that its runs take a slot of; `None` for those that take a process.
    pub fn host(&self) -> Option<&str> {
        match self {
            Self::Http(Http { host, .. }) | Self::Webhook(Webhook { host, .. }) => Some(host),
            Self::Call(_) | Self::Command(_) => None,
        }
    }

    /// 0 means none.
    pub fn default_timeout(&self) -> Span {
        match self {
            Self::Http(_) | Self::Webhook(_) => 5 * MINUTE,
            Self::Call(_) => HOUR,
            Self::Command(_) => 0,
        }
    }

    /// This action as a failure handler that is told about `run`.
    pub fn about(mut self, run: &Run) -> Self {
        let json = run.to_json().to_string();
        match &mut self {
            Self::Http(http) => {
                http.method.take_if(|method| ["GET", "HEAD"].iter().any(|bare| method.eq_ignore_ascii_case(bare)));
                http.body = Some(Body::Json(json));
            }
            Self::Webhook(webhook) => webhook.json = json,
            Self::Call(call) => {
                let position = Key::Int(call.arguments.len() as i64);
                call.arguments.push((position, Value::Run(Box::new(run.clone()))));
            }
            Self::Command(command) => command.env.push(("SCHEDULER_FAILED_RUN".into(), json.into())),
        }
        self
    }
}
