//! The part of `status` about a shared database: its hosts, who runs what, and the inbox's bad rows.

use crate::protocol::{Cluster, Member, Refused};
use crate::timer::{Run, Time, format_time};
use crate::view;
use console::style;
use serde_json::{Value, json};

const RUNS_NAMED: usize = 5;

pub fn fields(cluster: &Cluster, now: Time) -> Vec<(&'static str, String)> {
    let mut fields = vec![("Database", view::escape(&cluster.database))];
    fields.extend(cluster.members.iter().map(|member| ("Host", describe(member, now))));
    if cluster.refused_count > 0 {
        fields.push(("Inbox", style(view::refused_rows(cluster)).red().to_string()));
        fields.extend(cluster.refused.iter().map(|row| ("", view::refused_row(row))));
    }
    fields
}

fn describe(member: &Member, now: Time) -> String {
    let mut ids: Vec<_> = member.runs.iter().take(RUNS_NAMED).map(|run| view::quote(&run.timer_id)).collect();
    if member.running > ids.len() as u64 {
        ids.push(format!("and {} more", view::count(member.running - ids.len() as u64)));
    }
    let work = match (member.is_alive, ids.is_empty()) {
        (false, _) => style(format!("gone, last seen {}", view::relative(member.host.seen_at, now))).red().to_string(),
        (true, true) => "idle".into(),
        (true, false) => format!("running {}", ids.join(", ")),
    };
    format!("{}: {work}", view::host(member))
}

pub fn figures(cluster: &Cluster) -> Value {
    let host = |Member { host, is_alive, is_self, running, runs }: &Member| {
        json!({
            "name": host.name,
            "pid": host.pid,
            "version": host.version,
            "seenAt": format_time(host.seen_at),
            "isAlive": is_alive,
            "isSelf": is_self,
            "running": running,
            "runs": runs.iter().map(Run::to_json).collect::<Value>(),
        })
    };
    let row = |Refused { seq, id, error }: &Refused| json!({ "seq": seq, "id": id.as_ref().map(ToString::to_string), "error": error });
    json!({
        "database": cluster.database,
        "hosts": cluster.members.iter().map(host).collect::<Value>(),
        "inbox": { "refused": cluster.refused_count, "rows": cluster.refused.iter().map(row).collect::<Value>() },
    })
}
