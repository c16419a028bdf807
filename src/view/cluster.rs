//! Hosts that share a database, and its inbox, in words.

use super::{escape, plural, quote};
use crate::protocol::{Cluster, Member, Refused};

pub fn host(Member { host, is_self, .. }: &Member) -> String {
    let own = if *is_self { " (this one)" } else { "" };
    match host.pid {
        0 => "A runtime that has ended or handed over".into(),
        pid => format!("{}{own}, process {pid}, version {}", escape(&host.name), escape(&host.version)),
    }
}

pub fn refused_rows(cluster: &Cluster) -> String {
    let rows = plural(cluster.refused_count, "bad row");
    format!("{rows} in scheduler_inbox; delete each, or mend it and set its error to ''")
}

pub fn refused_row(Refused { seq, id, error }: &Refused) -> String {
    let id = id.as_ref().map(|id| format!(", id {}", quote(id))).unwrap_or_default();
    format!("seq {seq}{id}: {}", escape(error))
}
